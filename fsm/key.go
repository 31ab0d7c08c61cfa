package fsm

import "reflect"

// Number is the set of types that a [NumberKey] can hold.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// NumberKey is a typed handle on a numeric key, for hot code: it neither
// hashes nor allocates. One handle serves every board and goroutine.
type NumberKey[T Number] struct{ ref *numberRef }

// numberRef is behind a pointer so that a handle is passed in one register.
type numberRef struct {
	keyRef
	// builtin matches the slots that can be overwritten in place.
	builtin uint8
	zero    slot
	integer bool
}

// NewNumberKey returns a handle on the key with that name.
func NewNumberKey[T Number](name string) NumberKey[T] {
	ref := &numberRef{keyRef: makeKeyRef(name), zero: makeSlot(T(0)), integer: T(1)/2 == 0}
	if ref.builtin = ref.zero.builtin; ref.builtin == uint8(reflect.Invalid) {
		ref.builtin = ^uint8(0)
	}
	return NumberKey[T]{ref}
}

// Get returns the number, or 0 if the key is missing or holds no number.
func (k NumberKey[T]) Get(b *Blackboard) T {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the number, converted to T, and whether there is one.
func (k NumberKey[T]) Lookup(b *Blackboard) (T, bool) {
	if k.ref == nil {
		return 0, false
	}
	s := b.numbered(k.ref.id)
	if s == nil {
		_, s = b.find(k.ref.keyRef)
	}
	switch {
	case s == nil || !s.isNumber():
		return 0, false
	case s.kind == numberSlot:
		return T(s.num), true
	}
	return reflect.ValueOf(s.ref).Convert(reflect.TypeFor[T]()).Interface().(T), true
}

// Set is [Blackboard.SetValue].
func (k NumberKey[T]) Set(b *Blackboard, v T) bool {
	if k.ref == nil {
		return false
	}
	n := float64(v)
	if k.ref.integer && (n >= maxExact || n <= -maxExact) {
		return b.store(k.ref.keyRef, makeSlot(v))
	}
	if s := b.numbered(k.ref.id); s != nil && s.builtin == k.ref.builtin && b.observers == nil {
		s.num = n
		return true
	}
	return k.ref.store(b, n)
}

// Add adds to the number. It reports false if there is none.
func (k NumberKey[T]) Add(b *Blackboard, delta T) bool {
	old, ok := k.Lookup(b)
	return ok && k.Set(b, old+delta)
}

func (r *numberRef) store(b *Blackboard, n float64) bool {
	value := r.zero
	value.num = n
	return b.store(r.keyRef, value)
}

// BoolKey is a typed handle on a boolean key; see [NumberKey].
type BoolKey struct{ ref keyRef }

// NewBoolKey returns a handle on the key with that name.
func NewBoolKey(name string) BoolKey { return BoolKey{makeKeyRef(name)} }

// Get returns the boolean, or false if the key is missing or holds none.
func (k BoolKey) Get(b *Blackboard) bool {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the boolean, and whether there is one.
func (k BoolKey) Lookup(b *Blackboard) (value, ok bool) {
	_, s := b.find(k.ref)
	if s == nil || s.kind != boolSlot {
		return false, false
	}
	return s.num != 0, true
}

// Set is [Blackboard.SetValue].
func (k BoolKey) Set(b *Blackboard, v bool) bool {
	if s := b.numbered(k.ref.id); s != nil && s.kind == boolSlot && b.observers == nil {
		s.num = bit(v)
		return true
	}
	return b.store(k.ref, slot{kind: boolSlot, num: bit(v)})
}

// Key is a typed handle on a key of any other type. Set allocates where
// converting a T to an interface does.
type Key[T any] struct{ ref keyRef }

// NewKey returns a handle on the key with that name.
func NewKey[T any](name string) Key[T] { return Key[T]{makeKeyRef(name)} }

// Get returns the value, or T's zero if the key is missing or holds no T.
func (k Key[T]) Get(b *Blackboard) T {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the value, and whether the key holds a T.
func (k Key[T]) Lookup(b *Blackboard) (T, bool) {
	_, s := b.find(k.ref)
	boxed, _ := valueOf(s)
	v, ok := boxed.(T)
	return v, ok
}

// Set is [Blackboard.SetValue].
func (k Key[T]) Set(b *Blackboard, v T) bool {
	boxed := any(v)
	return boxed != nil && b.store(k.ref, makeSlot(boxed))
}

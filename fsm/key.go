package fsm

import (
	"math"
	"reflect"
)

// Number is the set of types that a [NumberKey] can hold.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// NumberKey is a typed handle on a numeric key, for hot code: it neither
// hashes nor allocates. One handle serves every board and goroutine.
type NumberKey[T Number] struct {
	tag uint32 // of a slot that holds a T under this key
	ref *numberRef
}

// numberRef is behind a pointer so that a handle is passed in two registers.
type numberRef struct {
	keyRef
	zero slot
}

// NewNumberKey returns a handle on the key with that name.
func NewNumberKey[T Number](name string) NumberKey[T] {
	ref := &numberRef{makeKeyRef(name), makeSlot(T(0))}
	tag := handleTag(ref.id, ref.zero)
	if ref.zero.builtin == uint8(reflect.Invalid) {
		tag |= 1 << 31 // tags cannot tell named types apart, so none is written in place
	}
	return NumberKey[T]{tag, ref}
}

func handleTag(id uint16, sample slot) uint32 {
	if sample.stamp(id); sample.tag == unmatched {
		return noMark
	}
	return sample.tag
}

// Get returns the number, or 0 if the key is missing or holds no number.
func (k NumberKey[T]) Get(b *Blackboard) T {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the number, converted to T, and whether there is one.
func (k NumberKey[T]) Lookup(b *Blackboard) (T, bool) {
	if b != nil && len(b.slots) > 0 {
		if s := &b.slots[int(k.tag)&(len(b.slots)-1)]; s.tag == k.tag {
			return T(s.num), true
		}
	}
	return k.lookup(b)
}

func (k NumberKey[T]) lookup(b *Blackboard) (T, bool) {
	if k.ref == nil {
		return 0, false
	}
	switch _, s := b.find(k.ref.keyRef); {
	case s == nil || !s.isNumber():
		return 0, false
	case s.kind == numberSlot:
		return T(s.num), true
	default:
		return reflect.ValueOf(s.ref).Convert(reflect.TypeFor[T]()).Interface().(T), true
	}
}

// Set is [Blackboard.SetValue].
func (k NumberKey[T]) Set(b *Blackboard, v T) bool {
	if b != nil && len(b.unwatched) > 0 {
		if s, n := &b.unwatched[int(k.tag)&(len(b.unwatched)-1)], float64(v); s.tag == k.tag && n*n < maxExact*maxExact {
			s.num = n
			return true
		}
	}
	return k.store(b, v)
}

func (k NumberKey[T]) store(b *Blackboard, v T) bool {
	if k.ref == nil {
		return false
	}
	value := k.ref.zero
	if value.num = float64(v); T(1)/2 == 0 && math.Abs(value.num) >= maxExact {
		value = makeSlot(v)
	}
	return b.store(k.ref.keyRef, value)
}

// Add adds to the number. It reports false if there is none.
func (k NumberKey[T]) Add(b *Blackboard, delta T) bool {
	if b != nil && len(b.unwatched) > 0 {
		s := &b.unwatched[int(k.tag)&(len(b.unwatched)-1)]
		if n := float64(T(s.num) + delta); s.tag == k.tag && n*n < maxExact*maxExact {
			s.num = n
			return true
		}
	}
	return k.add(b, delta)
}

func (k NumberKey[T]) add(b *Blackboard, delta T) bool {
	old, ok := k.lookup(b)
	return ok && k.store(b, old+delta)
}

// BoolKey is a typed handle on a boolean key; see [NumberKey].
type BoolKey struct {
	tag uint32
	ref *keyRef
}

// NewBoolKey returns a handle on the key with that name.
func NewBoolKey(name string) BoolKey {
	ref := makeKeyRef(name)
	return BoolKey{handleTag(ref.id, makeSlot(false)), &ref}
}

// Get returns the boolean, or false if the key is missing or holds none.
func (k BoolKey) Get(b *Blackboard) bool {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the boolean, and whether there is one.
func (k BoolKey) Lookup(b *Blackboard) (value, ok bool) {
	if k.ref == nil {
		return false, false
	}
	_, s := b.find(*k.ref)
	if s == nil || s.kind != boolSlot {
		return false, false
	}
	return s.num != 0, true
}

// Set is [Blackboard.SetValue].
func (k BoolKey) Set(b *Blackboard, v bool) bool {
	if b != nil && len(b.unwatched) > 0 {
		if s := &b.unwatched[int(k.tag)&(len(b.unwatched)-1)]; s.tag == k.tag {
			s.num = bit(v)
			return true
		}
	}
	return k.store(b, v)
}

func (k BoolKey) store(b *Blackboard, v bool) bool {
	return k.ref != nil && b.store(*k.ref, slot{kind: boolSlot, num: bit(v)})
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

package fsm

// Number is the set of types that a [NumberKey] can hold.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// NumberKey is a typed handle on a numeric key, for hot code: it neither
// hashes nor allocates. One handle serves every board and goroutine.
type NumberKey[T Number] struct{ handle }

// NewNumberKey returns a handle on the key with that name.
func NewNumberKey[T Number](name string) NumberKey[T] {
	k := NumberKey[T]{newHandle(name, T(0))}
	k.key.add = func(_ handle, b *Blackboard, n float64, bits int64) bool {
		delta := T(n)
		if isInteger := T(1)/2 == 0; isInteger {
			delta = T(bits)
		}
		old, ok := k.Lookup(b)
		return ok && k.Set(b, old+delta)
	}
	return k
}

// Get returns the number, or 0 if the key is missing or holds no number.
func (k NumberKey[T]) Get(b *Blackboard) T {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the number, converted to T, and whether there is one.
func (k NumberKey[T]) Lookup(b *Blackboard) (T, bool) {
	r := k.getNumber(b, handle.findNumber)
	return T(r.num) - T(r.less), !r.missing
}

// Set is [Blackboard.SetValue].
func (k NumberKey[T]) Set(b *Blackboard, v T) bool {
	return k.putNumber(b, float64(v), int64(v), handle.store)
}

// Add adds to the number. It reports false if there is none.
func (k NumberKey[T]) Add(b *Blackboard, delta T) bool {
	return k.addNumber(b, float64(delta), int64(delta), handle.add)
}

// BoolKey is a typed handle on a boolean key; see [NumberKey].
type BoolKey struct{ handle }

// NewBoolKey returns a handle on the key with that name.
func NewBoolKey(name string) BoolKey { return BoolKey{newHandle(name, false)} }

// Get returns the boolean, or false if the key is missing or holds none.
func (k BoolKey) Get(b *Blackboard) bool {
	v, _ := k.Lookup(b)
	return v
}

// Lookup returns the boolean, and whether there is one.
func (k BoolKey) Lookup(b *Blackboard) (value, ok bool) { return k.getBit(b, handle.findBit) }

// Set is [Blackboard.SetValue].
func (k BoolKey) Set(b *Blackboard, v bool) bool { return k.putBit(b, bit(v), handle.storeBit) }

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

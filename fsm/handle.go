package fsm

import (
	"math"
	"reflect"
)

// handle is what [NumberKey] and [BoolKey] share.
//
// Its methods only just fit the compiler's budget for inlining, which
// go build -gcflags=-m shows. That is why each spells out its lookup, and takes
// its slow path as a parameter: a call to one counts for less than any other.
type handle struct {
	tag    uint32 // of a slot that holds the handle's type under its key
	sumTag uint32 // tag, if the type adds as a float64 does
	key    *typedKey
}

type typedKey struct {
	keyRef
	zero slot
	// add is the slow path of NumberKey.Add.
	add slowWrite
}

// slowWrite takes the number both as n and as its bits, because a float64 may round a large integer.
type slowWrite func(h handle, b *Blackboard, n float64, bits int64) bool

func newHandle(name string, zero any) handle {
	h := handle{tag: noMark, sumTag: noMark, key: &typedKey{keyRef: makeKeyRef(name), zero: makeSlot(zero)}}
	sample := h.key.zero
	sample.stamp(h.key.id)
	// Tags cannot tell named number types apart.
	if sample.tag != unmatched && (sample.kind == boolSlot || sample.builtin != uint8(reflect.Invalid)) {
		h.tag = sample.tag
	}
	if v := reflect.ValueOf(zero); v.Type().Size() == 8 && !v.CanUint() {
		h.sumTag = h.tag
	}
	return h
}

func (h handle) find(b *Blackboard) *slot {
	if h.key == nil {
		return nil
	}
	_, s := b.find(h.key.keyRef)
	return s
}

// putNumber squares n, so that one comparison rules out NaN and all numbers from wideFrom up.
func (h handle) putNumber(b *Blackboard, n float64, bits int64, slowly slowWrite) bool {
	if b != nil && b.writeMask != 0 {
		if s := &b.slots[h.tag&b.writeMask]; s.tag == h.tag && n*n < wideFrom*wideFrom {
			s.num = n
			return true
		}
	}
	return slowly(h, b, n, bits)
}

func (h handle) addNumber(b *Blackboard, n float64, bits int64, slowly slowWrite) bool {
	if b != nil && b.writeMask != 0 {
		if s := &b.slots[h.sumTag&b.writeMask]; s.tag == h.sumTag && (s.num+n)*(s.num+n) < wideFrom*wideFrom {
			s.num += n
			return true
		}
	}
	return slowly(h, b, n, bits)
}

func (h handle) putBit(b *Blackboard, n int, slowly func(handle, *Blackboard, int) bool) bool {
	if b != nil && b.writeMask != 0 {
		if s := &b.slots[h.tag&b.writeMask]; s.tag == h.tag {
			s.num = float64(n)
			return true
		}
	}
	return slowly(h, b, n)
}

// reading is the number num - less, which converts to any type with no branch. A wide integer,
// which num could not hold exactly, is all in less. Adding instead would turn -0 into 0.
type reading struct {
	num     float64
	less    int64
	missing bool
}

func (h handle) getNumber(b *Blackboard, slowly func(handle, *Blackboard) reading) reading {
	if b != nil && b.writeMask != 0 {
		if s := &b.slots[h.tag&b.writeMask]; s.tag == h.tag {
			return reading{num: s.num}
		}
	}
	return slowly(h, b)
}

func (h handle) findNumber(b *Blackboard) reading {
	s := h.find(b)
	switch {
	case s == nil || !s.isNumber():
		return reading{missing: true}
	case s.kind == numberSlot || reflect.ValueOf(h.key.zero.ref).CanFloat():
		return reading{num: s.num}
	}
	return reading{less: -reflect.ValueOf(s.ref).Convert(reflect.TypeFor[int64]()).Int()}
}

func (h handle) getBit(b *Blackboard, slowly func(handle, *Blackboard) (bool, bool)) (bit, ok bool) {
	if b != nil && b.writeMask != 0 {
		if s := &b.slots[h.tag&b.writeMask]; s.tag == h.tag {
			return s.num != 0, true
		}
	}
	return slowly(h, b)
}

func (h handle) findBit(b *Blackboard) (bit, ok bool) {
	s := h.find(b)
	if s == nil || s.kind != boolSlot {
		return false, false
	}
	return s.num != 0, true
}

func (h handle) storeBit(b *Blackboard, n int) bool { return h.store(b, float64(n), 0) }

func (h handle) store(b *Blackboard, n float64, bits int64) bool {
	if h.key == nil {
		return false
	}
	// A key on a parent board, or away from its home, can still change in place.
	if owner, s := b.find(h.key.keyRef); s != nil && s.tag == h.tag && owner.observers == nil && math.Abs(n) < wideFrom {
		s.num = n
		return true
	}
	value := h.key.zero
	value.num = n
	if math.Abs(n) >= wideFrom && !reflect.ValueOf(value.ref).CanFloat() {
		value = makeSlot(reflect.ValueOf(bits).Convert(reflect.TypeOf(value.ref)).Interface())
	}
	return b.store(h.key.keyRef, value)
}

func (h handle) add(b *Blackboard, n float64, bits int64) bool {
	return h.key != nil && h.key.add(h, b, n, bits)
}

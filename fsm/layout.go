package fsm

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// Key names are numbered in a table that lives as long as the process. Once it
// is full, further names get noKeyID and work through a map lookup.
const (
	keyIDBits = 12
	noKeyID   = 1<<keyIDBits - 1
)

var keyIDs = struct {
	sync.Mutex
	byName map[string]uint16
}{byName: map[string]uint16{}}

// keyRef is a key name with its number, which is the same on every board. No
// key has the number 0, so a zero handle finds nothing.
type keyRef struct {
	id   uint16
	name string
}

func makeKeyRef(name string) keyRef {
	keyIDs.Lock()
	defer keyIDs.Unlock()
	id, ok := keyIDs.byName[name]
	if !ok {
		if id = uint16(len(keyIDs.byName) + 1); id != noKeyID {
			keyIDs.byName[name] = id
		}
	}
	return keyRef{id, name}
}

// layout says which slot holds each key. Clones and snapshots share it until
// one of them adds a key.
//
// A board has a power of two of slots, and a key's home is the one that the
// low bits of its number select. Hot code looks only there, and tells from the
// slot's tag whether it has found the key. A key whose home is taken lives
// elsewhere, and is found through the layout.
type layout struct {
	keys   []keyRef // in the order they were added
	byName map[string]int
	byID   []int32 // -1 where the board lacks the key
	taken  []bool  // by slot
	spare  int     // no slot before this one is free
	shared atomic.Bool
}

// sparsest is how many slots a board will have for each key, at most, to give
// every key its home.
const sparsest = 8

func (l *layout) share() *layout {
	if l != nil {
		l.shared.Store(true)
	}
	return l
}

// with returns the layout that has one more key; l may be nil. The other keys
// move only if the number of slots changes.
func (l *layout) with(key keyRef) *layout {
	if l == nil {
		return arrange([]keyRef{key}, 2)
	}
	size, count := len(l.taken), len(l.keys)+1
	if count > size || key.id != noKeyID && l.taken[l.home(key)] && 2*size <= sparsest*count {
		return arrange(slices.Clone(l.keys), 2*size).with(key)
	}
	if l.shared.Load() {
		l = &layout{
			keys: slices.Clone(l.keys), byName: maps.Clone(l.byName), byID: slices.Clone(l.byID),
			taken: slices.Clone(l.taken), spare: l.spare,
		}
	}
	l.keys = append(l.keys, key)
	l.place(key)
	return l
}

func arrange(keys []keyRef, size int) *layout {
	l := &layout{keys: keys, byName: make(map[string]int, len(keys)), taken: make([]bool, size)}
	for _, key := range keys {
		l.place(key)
	}
	return l
}

func (l *layout) home(key keyRef) int { return int(key.id) & (len(l.taken) - 1) }

func (l *layout) place(key keyRef) {
	i := l.home(key)
	if l.taken[i] {
		l.spare += slices.Index(l.taken[l.spare:], false)
		i = l.spare
	}
	l.taken[i], l.byName[key.name] = true, i
	if key.id != noKeyID {
		for len(l.byID) <= int(key.id) {
			l.byID = append(l.byID, -1)
		}
		l.byID[key.id] = int32(i)
	}
}

// find returns the index of a key's slot, or -1.
func (l *layout) find(key keyRef) int {
	switch {
	case l == nil:
	case int(key.id) < len(l.byID):
		return int(l.byID[key.id])
	case key.id == noKeyID:
		return indexIn(l.byName, key.name)
	}
	return -1
}

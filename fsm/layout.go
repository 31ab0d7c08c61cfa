package fsm

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// maxKeyIDs caps the table of key names, which lives as long as the process.
// Later names work as well, through a map lookup.
const maxKeyIDs = 4096

// noKeyID is beyond every board's table, so that one bounds check sends such
// keys to the slow path.
const noKeyID = maxKeyIDs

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
type layout struct {
	names  []string
	byName map[string]int
	byID   []int32 // -1 where the board lacks the key
	shared atomic.Bool
}

func (l *layout) share() *layout {
	if l != nil {
		l.shared.Store(true)
	}
	return l
}

// with returns the layout that has one more key; l may be nil.
func (l *layout) with(name string) *layout {
	switch {
	case l == nil:
		l = &layout{byName: map[string]int{}}
	case l.shared.Load():
		l = &layout{names: slices.Clone(l.names), byName: maps.Clone(l.byName), byID: slices.Clone(l.byID)}
	}
	if id := int(makeKeyRef(name).id); id != noKeyID {
		for len(l.byID) <= id {
			l.byID = append(l.byID, -1)
		}
		l.byID[id] = int32(len(l.names))
	}
	l.byName[name] = len(l.names)
	l.names = append(l.names, name)
	return l
}

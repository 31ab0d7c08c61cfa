package fsm

import (
	"fmt"
	"reflect"
)

// checkID refuses an ID that would panic as a map key, which the compiler
// allows when the ID type is or holds an interface, or would never be found.
func checkID[ID comparable](id ID) error {
	switch reflect.TypeFor[ID]().Kind() {
	case reflect.Interface, reflect.Struct, reflect.Array:
		if v := reflect.ValueOf(id); v.IsValid() && !v.Comparable() {
			return fmt.Errorf("the ID %v cannot be compared", id)
		}
	}
	if same := id; same != id {
		return fmt.Errorf("the ID %v is not equal to itself", id)
	}
	return nil
}

func lookup[ID comparable, V any](byID map[ID]*V, id ID) *V {
	if checkID(id) != nil {
		return nil
	}
	return byID[id]
}

func duplicateID[ID comparable](id ID) error { return fmt.Errorf("two states have the ID %v", id) }

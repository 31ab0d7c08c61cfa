package fsm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
)

// This file declares what passes between a machine and its game: sensors, the
// values of events, and calls.

// contract is the declarations of a machine.
type contract struct {
	sensors         []Sensor
	declaresSensors bool
	events          []EventInfo
	defaults        map[string]*Values // by event
	calls           []CallInfo
	callNames       map[string]bool
	formulas        []*Formula
	formulasByName  map[string]*Formula
}

// SetSensors tells tools which keys the game writes, on the agent's own board or a
// parent. With none it says that the game writes no key. The engine does not check the
// game's writes against a sensor's range.
func (m *Machine[ID]) SetSensors(sensors ...Sensor) error {
	return m.edit(func(d *design[ID]) error {
		own := slices.Clone(sensors)
		seen := map[string]bool{}
		for i, s := range own {
			if seen[s.Key] {
				return fmt.Errorf("the sensor %q is listed twice", s.Key)
			}
			seen[s.Key] = true
			if s.Range == nil {
				continue
			}
			r := *s.Range
			if !r.Contains(r.Min) || math.IsInf(r.Min, 0) || math.IsInf(r.Max, 0) {
				return fmt.Errorf("the sensor %q has the range %v, which must be finite and start with its minimum", s.Key, r)
			}
			own[i].Range = &r
		}
		d.sensors, d.declaresSensors = own, true
		return nil
	})
}

// AddEvent declares the values that an event carries. Each has a default, which gives
// its type and is used when the sender leaves it out. An event with no values needs no
// declaration.
func (m *Machine[ID]) AddEvent(event string, defaults ...Field) error {
	return m.edit(func(d *design[ID]) error {
		if d.defaults[event] != nil {
			return fmt.Errorf("the event %q is declared twice", event)
		}
		err := checkDistinct(lists.Map(defaults, func(f Field) string { return f.name }))
		for _, f := range defaults {
			err = errors.Join(err, f.check())
		}
		if err != nil {
			return fmt.Errorf("the event %q: %w", event, err)
		}
		if len(defaults) == 0 {
			return nil
		}
		if d.defaults == nil {
			d.defaults = map[string]*Values{}
		}
		values := NewValues(defaults...)
		d.defaults[event] = &values
		fields := lists.Map(defaults, func(f Field) FieldInfo { return FieldInfo{Name: f.name, Default: f.value()} })
		d.events = append(d.events, EventInfo{Name: event, Fields: fields})
		return nil
	})
}

// AddCall tells tools of something that the machine asks its game to do, through [Agent.Call].
func (m *Machine[ID]) AddCall(name string, parameters ...string) error {
	return m.edit(func(d *design[ID]) error {
		if d.callNames[name] {
			return fmt.Errorf("the call %q is declared twice", name)
		}
		if err := checkDistinct(parameters); err != nil {
			return fmt.Errorf("the call %q: %w", name, err)
		}
		if d.callNames == nil {
			d.callNames = map[string]bool{}
		}
		d.calls, d.callNames[name] = append(d.calls, CallInfo{Name: name, Parameters: slices.Clone(parameters)}), true
		return nil
	})
}

func checkDistinct(names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			return fmt.Errorf("%s is named twice", name)
		}
		seen[name] = true
	}
	return nil
}

// bind fills in an event's values from the fields and the defaults.
func (c *contract) bind(into *Values, event string, fields []Field) error {
	*into = Values{}
	var defaults *Values
	if len(c.defaults) > 0 {
		defaults = c.defaults[event]
	}
	if defaults != nil {
		*into = *defaults
	}
	for i := range fields {
		f := &fields[i]
		index := into.index(f.name)
		if index < 0 || f.typ != (*into.fields)[index].typ {
			return fieldError(event, *into, *f)
		}
		if index < maxInline && f.isInline() {
			into.numbers[index] = f.num
			continue
		}
		if into.fields == defaults.fields {
			own := slices.Clone(*defaults.fields)
			into.fields = &own
		}
		(*into.fields)[index].num, (*into.fields)[index].box = f.num, f.box
	}
	return nil
}

// fieldError says why a field does not fit an event with those values.
func fieldError(event string, declared Values, f Field) error {
	if declared.IsZero() {
		return fmt.Errorf("the event %q carries no values, so it has no %s", event, f.name)
	}
	want := declared.find(f.name)
	if declared.index(f.name) < 0 {
		names := lists.Map(declared.list(), func(f Field) string { return f.name })
		if near := spell.Suggest(f.name, slices.Values(names)); near != "" {
			return fmt.Errorf("the event %q has no field %s; did you mean %s?", event, f.name, near)
		}
		return fmt.Errorf("the event %q has no field %s; it has %s", event, f.name, strings.Join(names, ", "))
	}
	if err := f.check(); err != nil {
		return fmt.Errorf("in the event %q, %w", event, err)
	}
	return fmt.Errorf("in the event %q, %s must be %v, but is %v (%s)", event, f.name, want.typ, f.typ, spell.Shorten(literal(f.value()), 60))
}

// ValuesFor returns the values that an event would carry if the agent were sent
// it with those fields, or the error that sending it would give. It changes nothing.
func (a *Agent) ValuesFor(event string, fields ...Field) (values Values, err error) {
	if err := a.ensureFrozen(); err != nil {
		return values, err
	}
	err = a.program.bind(&values, event, fields)
	return values, err
}

// EventValues returns the values of the event that [Agent.Event] names.
func (a *Agent) EventValues() Values {
	if a == nil || a.eventName == "" {
		return Values{}
	}
	return a.eventValues
}

// Call asks the game to do something. Observers see the call with its
// arguments, and then run, unless it is nil, reads them from [Agent.Arguments].
func (a *Agent) Call(name string, run func(*Agent), arguments ...Field) error {
	a = orZero(a)
	for i := range arguments {
		if err := arguments[i].check(); err != nil {
			return a.misuse(fmt.Errorf("in the call %q, %w", name, err))
		}
	}
	if a.observers != nil {
		a.report(Observation{Kind: Called, Text: name, Value: NewValues(arguments...)})
	}
	if run == nil {
		return nil
	}
	outer := a.arguments
	start := len(a.argumentStack)
	a.argumentStack = append(a.argumentStack, arguments...)
	a.arguments = a.argumentStack[start:]
	run(a)
	a.arguments, a.argumentStack = outer, a.argumentStack[:start]
	return nil
}

// Arguments returns the arguments of the [Agent.Call] under way, by the names of its
// parameters. Unlike other Values they are valid only until that call returns.
func (a *Agent) Arguments() Values {
	if a == nil || len(a.arguments) == 0 {
		return Values{}
	}
	return valuesOf(&a.arguments)
}

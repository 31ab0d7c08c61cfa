package fsm

import (
	"math"
	"reflect"
	"strings"
)

// Comparison is how a [Value] condition compares.
type Comparison string

// The six comparisons.
const (
	Equal          Comparison = "=="
	NotEqual       Comparison = "!="
	Less           Comparison = "<"
	LessOrEqual    Comparison = "<="
	Greater        Comparison = ">"
	GreaterOrEqual Comparison = ">="
)

func (c Comparison) orders() bool {
	return c == Less || c == LessOrEqual || c == Greater || c == GreaterOrEqual
}

// accepts takes the sign of a three-way comparison.
func (c Comparison) accepts(sign int) bool {
	switch c {
	case Equal:
		return sign == 0
	case NotEqual:
		return sign != 0
	case Less:
		return sign < 0
	case LessOrEqual:
		return sign <= 0
	case Greater:
		return sign > 0
	}
	return sign >= 0
}

// apply compares two values; ok is false if their types clash.
func (c Comparison) apply(got, want *slot) (holds, ok bool) {
	if got.isNumber() && want.isNumber() {
		switch {
		case math.IsNaN(got.num) || math.IsNaN(want.num):
			return c == NotEqual, true
		case got.num < want.num:
			return c.accepts(-1), true
		case got.num > want.num:
			return c.accepts(1), true
		case got.kind == wideSlot || want.kind == wideSlot:
			return c.accepts(got.exact().Cmp(want.exact())), true
		}
		return c.accepts(0), true
	}
	gotText, gotIsText := got.text()
	wantText, wantIsText := want.text()
	switch {
	case got.kind != want.kind || gotIsText != wantIsText:
		return false, false
	case gotIsText:
		return c.accepts(strings.Compare(gotText, wantText)), true
	case c.orders():
		return false, false
	}
	equal := got.num == want.num && reflect.DeepEqual(got.ref, want.ref)
	if reflect.ValueOf(want.ref).Kind() == reflect.Pointer {
		equal = got.ref == want.ref
	}
	return equal == (c == Equal), true
}

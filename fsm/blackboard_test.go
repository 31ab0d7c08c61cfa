package fsm_test

import (
	"math"
	"testing"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
)

func TestBlackboardParents(t *testing.T) {
	world, own := board(t, map[string]any{"alarm": false, "hp": 1}), fsm.NewBlackboard("own")
	must(t, own.SetParent(world), own.AddEntry("hp", 0))
	equal(t, first(own.GetValue("hp")), 0)
	equal(t, first(own.GetValue("alarm")), false)
	equal(t, first(own.GetValueLocal("alarm")), nil)
	equal(t,
		[]bool{own.SetValue("alarm", true), own.SetValueLocal("hp", 5), own.SetValueLocal("alarm", 9), own.SetValue("gone", 1), own.SetValue("hp", nil)},
		[]bool{true, true, false, false, false})
	equal(t, first(world.GetValue("alarm")), true)
	equal(t, first(world.GetValue("hp")), 1)
	fails(t, own.AddEntry("hp", 1), `already has the key "hp"`)
	fails(t, own.AddEntry("x", nil), `"x" is nil`)
	fails(t, world.SetParent(own), "cycle")
	fails(t, own.SetParent(own), "cycle")

	clone := own.Clone()
	must(t, clone.AddEntry("mine", 1), own.AddEntry("yours", 2))
	clone.SetValue("hp", 6)
	equal(t, clone.Parent() == world, true)
	equal(t, clone.Keys(), []string{"hp", "mine"})
	equal(t, own.Keys(), []string{"hp", "yours"})
	equal(t, first(own.GetValue("hp")), 5)
}

func TestValuesKeepTheirTypes(t *testing.T) {
	b := board(t, map[string]any{"v": 0})
	for _, v := range []any{0, false, "", int8(-3), uint64(math.MaxUint64), int64(1<<53 + 1), float32(0.1), 0.1, time.Second, []int{1}, struct{ X int }{2}} {
		b.SetValue("v", v)
		equal(t, first(b.GetValue("v")), v)
	}
}

func TestNumberKey(t *testing.T) {
	whole, real, span := fsm.NewNumberKey[int64]("n"), fsm.NewNumberKey[float64]("n"), fsm.NewNumberKey[time.Duration]("n")
	own, child := board(t, map[string]any{"n": 1.5}), fsm.NewBlackboard("child")
	must(t, child.SetParent(own))
	for _, b := range []*fsm.Blackboard{own, child} {
		for _, test := range []struct {
			write func() bool
			want  any
		}{
			{func() bool { return real.Set(b, 2.5) }, 2.5},
			{func() bool { return real.Add(b, 1) }, 3.5},
			{func() bool { return whole.Add(b, 1) }, int64(4)},
			{func() bool { return whole.Set(b, 1<<53-2) }, int64(1<<53 - 2)},
			{func() bool { return whole.Add(b, 3) }, int64(1<<53 + 1)},
			{func() bool { return whole.Add(b, -1<<53) }, int64(1)},
			{func() bool { return whole.Set(b, -1<<53-1) }, int64(-1<<53 - 1)},
			{func() bool { return span.Set(b, second) }, second},
			{func() bool { return span.Add(b, second) }, 2 * second},
			{func() bool { return real.Set(b, 1e300) }, 1e300},
		} {
			equal(t, test.write(), true)
			equal(t, first(own.GetValue("n")), test.want)
		}
	}
	own.SetValue("n", uint64(math.MaxUint64))
	equal(t, fsm.NewNumberKey[uint64]("n").Get(own), math.MaxUint64)
	equal(t, real.Get(own), math.MaxUint64)
	own.SetValue("n", int64(math.MinInt64))
	equal(t, whole.Get(own), math.MinInt64)
	own.SetValue("n", math.Copysign(0, -1))
	equal(t, math.Signbit(real.Get(own)), true)
	own.SetValue("n", uint8(255))
	equal(t, whole.Get(child), 255)
	fsm.NewNumberKey[uint8]("n").Add(own, 2)
	equal(t, real.Get(own), 1)
	own.SetValue("n", true)
	equal(t, real.Add(own, 1), false)
	equal(t, real.Get(own), 0)
}

func TestOtherKeys(t *testing.T) {
	b := board(t, map[string]any{"on": false, "name": "Ada"})
	flag, name := fsm.NewBoolKey("on"), fsm.NewKey[string]("name")
	equal(t, flag.Set(b, true) && name.Set(b, "Bo") && flag.Get(b), true)
	equal(t, name.Get(b), "Bo")
	equal(t, fsm.NewBoolKey("name").Get(b), false)
	equal(t, fsm.NewKey[string]("on").Get(b), "")
}

func TestKeysThatFindNothing(t *testing.T) {
	for _, b := range []*fsm.Blackboard{nil, {}, board(t, map[string]any{"": 1})} {
		for _, key := range []fsm.NumberKey[int]{{}, fsm.NewNumberKey[int]("gone")} {
			equal(t, key.Set(b, 1) || key.Add(b, 1) || key.Get(b) != 0, false)
		}
		for _, key := range []fsm.BoolKey{{}, fsm.NewBoolKey("gone")} {
			equal(t, key.Set(b, true) || key.Get(b), false)
		}
		equal(t, fsm.Key[string]{}.Set(b, "x"), false)
	}
}

func TestComparisons(t *testing.T) {
	type mood string
	type point struct{ X int }
	ops := []fsm.Comparison{fsm.Equal, fsm.NotEqual, fsm.Less, fsm.LessOrEqual, fsm.Greater, fsm.GreaterOrEqual}
	const same, less, more, clash = "ynnyny", "nyyynn", "nynnyy", "!!!!!!"
	loop := map[string]any{}
	loop["self"] = loop
	for i, test := range []struct {
		got, expected any
		want          string
	}{
		{1, 1.0, same}, {uint8(1), -1, more}, {float32(0.5), 0.75, less}, {0, math.Copysign(0, -1), same},
		{int64(1<<53 + 1), float64(1 << 53), more}, {uint64(math.MaxUint64 - 1), uint64(math.MaxUint64), less},
		{math.Inf(1), math.Inf(1), same}, {math.Inf(-1), -math.MaxFloat64, less}, {math.NaN(), 1, "nynnnn"},
		{"", "a", less}, {mood("calm"), "calm", same},
		{false, false, "yn!!!!"}, {point{1}, point{1}, "yn!!!!"}, {&point{1}, &point{1}, "ny!!!!"}, {[]any{loop}, []any{loop}, "yn!!!!"},
		{1, true, clash}, {"1", 1, clash}, {point{1}, "a", clash},
		{nil, 1, "nnnnnn"},
	} {
		b := fsm.NewBlackboard("b")
		if test.got != nil {
			must(t, b.AddEntry("v", test.got))
		}
		for j, op := range ops {
			got := byte('n')
			if holds, err := (&transition{Condition: fsm.Value("v", op, test.expected)}).IsTriggered(b); err != nil {
				got = '!'
			} else if holds {
				got = 'y'
			}
			if got != test.want[j] {
				t.Errorf("case %d, %s: got %c, want %c", i, op, got, test.want[j])
			}
		}
	}
}

func TestConditionTrees(t *testing.T) {
	b := board(t, map[string]any{"p": true, "q": false})
	unreached := fsm.Func("unreached", func(*fsm.Agent) bool { t.Error("a decided tree was read on"); return false })
	for c, want := range map[*fsm.Condition]bool{
		fsm.And(is("p"), is("q"), unreached): false,
		fsm.Or(is("q"), is("p"), unreached):  true,
		fsm.And(is("p"), fsm.Not(is("q"))):   true,
		fsm.Or(is("q"), is("gone")):          false,
		fsm.Not(is("gone")):                  true,
	} {
		got, err := c.TestCondition(b)
		must(t, err)
		equal(t, got, want)
	}

	shared := fsm.Value("hp", fsm.Less, 5)
	both, either := fsm.And(shared, fsm.Or(shared.Named("weak"), fsm.Not(unreached))), fsm.Or(shared, shared)
	equal(t, both.Name(), "hp < 5 and (weak or not unreached)")
	equal(t, both.Children()[0].Parent() == both && either.Children()[0].Parent() == either && shared.Parent() == nil, true)
}

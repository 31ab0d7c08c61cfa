package expr_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
)

// Eval always takes the general form, and an assignment takes the fast one if it can.
func TestFastFormsAgreeWithEval(t *testing.T) {
	t.Parallel()
	numbers := []string{
		"x + y", "2 - x", "x / 2", "x / y", "x * y", "x % y", "x - y - 1", "min(x, y)", "x ? 2 : 1", "x < y ? x : -y",
		"min(x, 1)", "max(x + 1, 1)", "clamp(x, y, 2)", "y + 4 * (x ? 2 : 1)", "1 / (x ? 0 : 4)", "-(x < y ? 2 : 1) % 3", "(x ? 2 : 1) - (y ? 8 : 4)",
		"min(x, 1 / 0)", "result + x", "result - x * y", "result - (x ? 7 : 1)",
	}
	booleans := []string{"x < y", "x <= y", "x > y", "x >= y", "x == y", "x != y", "not x", "x and y", "x or y", "x or y > 1", "1 < x", "x >= (y ? 2 : 0)"}
	samples := []any{0.0, 2.0, -3, math.MaxFloat64, math.NaN(), true, false, "text"}
	for start, texts := range map[any][]string{7.0: numbers, true: booleans, false: booleans} {
		for _, text := range texts {
			value, valueErr := expr.Parse(text)
			assignment, assignmentErr := expr.ParseAction("result = " + text)
			if err := errors.Join(valueErr, assignmentErr); err != nil {
				t.Fatal(err)
			}
			action := assignment.Action(expr.Scope{})
			for i := range len(samples) * len(samples) {
				x, y := samples[i/len(samples)], samples[i%len(samples)]
				m := fsm.New[string]("M")
				b := m.Blackboard()
				if err := errors.Join(b.AddEntry("x", x), b.AddEntry("y", y), b.AddEntry("result", start)); err != nil {
					t.Fatal(err)
				}
				want, wantErr := value.Eval(expr.Scope{}, m.Agent)
				if _, isText := want.(string); isText || wantErr != nil {
					want, wantErr = start, errors.New("refused")
				}
				err := action.Run(m.Agent)
				if got, _ := b.GetValue("result"); fmt.Sprint(got) != fmt.Sprint(want) || (err == nil) != (wantErr == nil) {
					t.Errorf("%s with x = %v and y = %v: got %v, %v; want %v, %v", text, x, y, got, err, want, wantErr)
				}
			}
		}
	}
}

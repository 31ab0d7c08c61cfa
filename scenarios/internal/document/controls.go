package document

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
)

func (d *decoder) commands(e entry) []Text { return d.texts(d.filled(e)) }

// tape reads a tape, which unlike a name may be empty.
func (d *decoder) tape(e entry) Text {
	t := d.scalar(e)
	d.checkName(e.value)
	return t
}

func (d *decoder) tests(e entry) []*Test {
	var tests []*Test
	for _, e := range d.named(e, "{it starts: [update, expect tick == 1]}") {
		tests = append(tests, &Test{e.key, d.commands(e)})
	}
	return tests
}

func (d *decoder) inputs(e entry) []*Input {
	var inputs []*Input
	taken := map[string]*Input{}
	for _, e := range d.named(e, "{hit: set hp hp - 40}") {
		input := &Input{Name: e.key}
		inputs = append(inputs, input)
		if e.value.Kind != yaml.MappingNode {
			input.Do = d.commands(e)
			continue
		}
		f := d.fields(e, inputShape, "an input")
		input.Key, input.Do, input.Release = d.inputKey(f.get("key")), d.commands(f.get("do")), d.commands(f.get("release"))
		if earlier := taken[input.Key.Value]; earlier != nil && input.Key.Given() {
			d.report.Errorf(input.Key.Pos, "the key %s is already taken by the input %s, on line %d; two inputs cannot have the same key",
				source.Quote(input.Key.Value), source.Quote(earlier.Name.Value), earlier.Key.Line)
		}
		taken[input.Key.Value] = input
	}
	return inputs
}

var (
	keyNames = strings.Fields("up down left right space enter tab backspace delete insert home end pgup pgdown esc")
	keyChord = regexp.MustCompile(`^(f[1-9]|f1[0-2]|(ctrl\+|alt\+|shift\+)+\S+)$`)
)

// inputKey reads a key of the keyboard: one character, or a name in lower case.
func (d *decoder) inputKey(e entry) Text {
	key := d.required(e)
	if key.Value == " " {
		key.Value = "space"
	}
	if r, width := utf8.DecodeRuneInString(key.Value); key.Given() && (width < len(key.Value) || !unicode.IsGraphic(r)) {
		key.Value = strings.ToLower(key.Value)
		if !slices.Contains(keyNames, key.Value) && !keyChord.MatchString(key.Value) {
			d.report.Errorf(key.Pos, "a key is one character, or a name such as up, left, space or enter, not %s%s",
				source.Quote(key.Value), d.report.DidYouMean(key.Value, slices.Values(keyNames)))
		}
	}
	if key.Value == "p" || key.Value == "esc" || key.Value == "ctrl+c" {
		d.report.Warn(source.Note{Pos: key.Pos, Rule: "load", Message: "the debugger keeps the key " + key.Value + " for itself, so it will not press this input; choose another"})
	}
	return key
}

func (d *decoder) lesson(e entry) {
	d.scope = newScope(nil)
	for _, item := range d.filled(e) {
		f := d.fields(item, lessonShape, "a lesson step")
		step := &LessonStep{
			Pos: item.at(), Say: d.prose(f.get("say")), Ask: d.prose(f.get("ask")), Hint: d.prose(f.get("hint")),
			Until: d.expression(f.get("until")), Setup: d.commands(f.get("setup")), Solution: d.commands(f.get("solution")),
			Choices: d.texts(d.items(f.get("choices"))), Answer: d.required(f.get("answer")), Because: d.prose(f.get("because")),
		}
		d.doc.Lesson = append(d.doc.Lesson, step)
		if !f.faulty {
			d.checkLessonStep(step, f)
		}
	}
	// The learner may add keys, so only the states of a lesson can be checked.
	for _, u := range d.scope.uses {
		for _, ref := range u.references {
			if ref.Kind == expr.InState && ref.Name != "" && d.everyone().states[ref.Name] == nil && !d.report.Full() {
				lookUp(d, d.everyone().states, Text{ref.Name, d.doc.Locate(u.Text, ref.Offset)}, "state")
			}
		}
	}
}

func (d *decoder) checkLessonStep(step *LessonStep, f fields) {
	var choices []string
	for _, choice := range step.Choices {
		choices = append(choices, choice.Value)
	}
	asks := f.get("ask").given()
	switch {
	case !asks && !f.get("say").given():
		d.report.Errorf(step.Pos, `a lesson step needs "say" or "ask"`)
	case !asks && (len(choices) > 0 || step.Answer.Given()):
		d.report.Errorf(step.Pos, `"choices" and "answer" need a question under "ask"`)
	case asks && !f.get("answer").given():
		d.report.Errorf(step.Pos, `a question needs an "answer"`)
	case len(choices) > 0 && step.Answer.Given() && !slices.Contains(choices, step.Answer.Value):
		d.report.Errorf(step.Answer.Pos, "the answer %s is not one of the choices%s",
			source.Quote(step.Answer.Value), d.report.DidYouMean(step.Answer.Value, slices.Values(choices)))
	}
}

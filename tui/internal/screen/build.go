package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr/syntax"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
	"github.com/fsmdbg/fsmdbg/scenarios/private/script"
	"github.com/fsmdbg/fsmdbg/tui/internal/analysis/structure"
	"github.com/fsmdbg/fsmdbg/tui/internal/draw/paint"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/debugger"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/editing"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/menu"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/pane"
	"github.com/fsmdbg/fsmdbg/tui/internal/screen/prompt"
)

// This file and the two beside it turn entries of the menu into edit commands.

func canEdit(s *screen, _ pane.Subject) bool {
	return s.d.CanEdit() == nil && !s.InLesson() && !s.showsSolution() && !s.unsaved()
}

func canUndo(s *screen, _ pane.Subject) bool { return s.d.Edits().CanUndo() }
func canRedo(s *screen, _ pane.Subject) bool { return s.d.Edits().CanRedo() }

// hasEditHistory reports whether ctrl+z means undo, and so does not suspend the program.
func (s *screen) hasEditHistory() bool { return s.d.Edits().CanUndo() || s.d.Edits().CanRedo() }

// undoKey is a key that undoes or redoes an edit.
func undoKey(word string) func(*screen) {
	return func(s *screen) {
		if s.unsaved() {
			s.Say("Source has unsaved edits. Press enter there to undo those, or ctrl+r to drop them.")
		} else {
			s.Do("edit " + word)
		}
	}
}

func onNFA(s *screen, _ pane.Subject) bool { return s.Machine().Nondeterministic }

// mayAccept is false for a machine with keys that does not look like an automaton at all.
func mayAccept(s *screen, _ pane.Subject) bool {
	return len(s.d.Slots()) == 0 || structure.HasAccepting(s.Machine())
}

// editCommand runs an edit whose only argument is the selection.
func editCommand(word string) func(*screen, pane.Subject) {
	return func(s *screen, about pane.Subject) {
		argument := script.QuoteWord(cmp.Or(about.Key, about.State))
		if about.Transition != "" {
			argument = editing.TransitionArgument(s.Machine(), about.TransitionIndex)
		}
		s.Do("edit " + word + " " + argument)
	}
}

// editQuestion is a prompt whose answer becomes an edit command.
type editQuestion struct {
	label, advice string
	// old is the text to change. If there is one, an empty answer removes it.
	old string
	// optional takes an empty answer even with no old text.
	optional bool
	// names are completed as they are typed.
	names []string
	// isAction is set if the answer may assign to a key, which must be declared first.
	isAction bool
	command  func(answer string) string
	// thenSelect, if set, is the state to select afterwards.
	thenSelect string
}

// askEdit asks, edits, and then asks for the value of any key that the edit was the first to use.
func (s *screen) askEdit(q editQuestion) {
	missingBefore := s.missingKeys()
	s.Ask(prompt.Question{
		Label: q.label, Text: q.old, Selected: q.old != "", Optional: q.optional || q.old != "",
		Advice:   func(string) paint.Line { return paint.Text(paint.Faint, q.advice) },
		Complete: func(text string) []string { return completeLastWord(text, q.names) },
		Command: func(answer string) string {
			if answer == q.old && !q.optional {
				return ""
			}
			command := q.command(answer)
			if key := s.newKeyAssigned(answer); q.isAction && key != "" {
				s.askFirstValue(key, func() { s.editThenDeclare(command, missingBefore) })
				return ""
			}
			return command
		},
		Succeeded: func() {
			s.machine.Select(q.thenSelect)
			s.askForNewKeys(missingBefore)
		},
	})
}

func (s *screen) editThenDeclare(command string, ignored []string) {
	s.runThen(command, func(err error) {
		if err != nil {
			s.fail(err)
		} else {
			s.askForNewKeys(ignored)
		}
	})
}

// newKeyAssigned is the key that an action assigns to, if no board has it.
func (s *screen) newKeyAssigned(action string) string {
	tree, err := syntax.ParseAction(action)
	if err != nil || tree == nil {
		return ""
	}
	return lists.Find(tree.Effects().Writes, func(key string) bool { return s.Cell(key).Key == "" })
}

// completeLastWord lists the texts that finish the name being typed.
func completeLastWord(text string, names []string) (texts []string) {
	inName := func(r rune) bool { return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	before := strings.TrimRightFunc(text, inName)
	typed := strings.ToLower(text[len(before):])
	for _, name := range names {
		if typed != "" && len(name) > len(typed) && strings.HasPrefix(strings.ToLower(name), typed) {
			texts = append(texts, before+name)
		}
	}
	return texts
}

// expressionNames lists the keys, named conditions and states that an expression may use.
func (s *screen) expressionNames() []string {
	def := s.Machine()
	names := lists.Map(s.d.Slots(), func(c debugger.Cell) string { return c.Key })
	for _, condition := range def.Conditions {
		names = append(names, condition.Label)
	}
	for _, formula := range def.Formulas {
		names = append(names, formula.Name)
	}
	names = append(names, structure.StateNames(def)...)
	slices.Sort(names)
	return slices.Compact(names)
}

// missingKeys lists the keys that the machine reads, and that no board has.
func (s *screen) missingKeys() (missing []string) {
	def := s.Machine()
	trees := lists.Map(def.Actions, func(a fsm.ActionInfo) *syntax.Node { return a.Tree })
	for _, condition := range def.Conditions {
		if len(condition.Children) == 0 {
			trees = append(trees, condition.Tree)
		}
	}
	known := map[string]bool{syntax.Previous: true, syntax.Event: true}
	for _, cell := range s.d.Slots() {
		known[cell.Key] = true
	}
	for _, tree := range trees {
		if tree == nil {
			continue
		}
		for _, key := range tree.Effects().Reads {
			if _, isField := syntax.EventField(key); !known[key] && !isField {
				known[key] = true
				missing = append(missing, key)
			}
		}
	}
	return missing
}

// askFirstValue adds a key to the file.
func (s *screen) askFirstValue(key string, then func()) {
	value := "0"
	if slices.ContainsFunc(s.Machine().Conditions, func(c fsm.ConditionInfo) bool { return c.Tree.Kind == syntax.Name && c.Tree.Name == key }) {
		value = "false"
	}
	advice := key + " is a new key. Give it a value."
	if slices.ContainsFunc(s.Machine().Conditions, func(c fsm.ConditionInfo) bool { return mayBeText(c.Tree, key) }) {
		advice = fmt.Sprintf("Give this new key a value. If you meant text, press esc and write %q.", key)
	}
	s.Ask(prompt.Question{
		Label: key + " starts at ", Text: value, Selected: true,
		Advice:    func(string) paint.Line { return paint.Text(paint.HotBold, advice) },
		Command:   func(value string) string { return "edit key " + key + " " + value },
		Succeeded: then,
	})
}

// mayBeText reports whether a condition uses a name as mood == happy does, where it may only lack quotes.
func mayBeText(condition *syntax.Node, name string) bool {
	if condition.Kind != syntax.Compare || !condition.Ops[0].Op.IsEquality() {
		return false
	}
	return condition.Args[1].Kind == syntax.Name && condition.Args[1].Name == name
}

// askForNewKeys asks for the value of the first missing key that is not ignored.
func (s *screen) askForNewKeys(ignored []string) {
	for _, key := range s.missingKeys() {
		if !slices.Contains(ignored, key) {
			s.askFirstValue(key, func() { s.askForNewKeys(ignored) })
			return
		}
	}
}

func (s *screen) askNewKey(pane.Subject) {
	s.askEdit(editQuestion{
		label: "new key: ", advice: `A name and its first value, such as: ammo 5   or: mood "calm"`,
		command: func(text string) string { return "edit key " + text },
	})
}

// actionItems lists some actions to change, and ends with an item that adds one.
// The command is the start of an edit, to which a number and an action are added.
func (s *screen) actionItems(actions []int, when, addKey, command string) (items []menu.Item) {
	const advice = `An action, such as: hp -= 1   log("ouch")   emit(1)   play a sound`
	for i, index := range actions {
		action := s.Machine().Actions[index]
		change := func() {
			s.askEdit(editQuestion{
				label: when + ": ", advice: "Change the action, or erase it to remove it.", old: action.Name, names: s.expressionNames(), isAction: true,
				command: func(text string) string { return fmt.Sprintf("%s %d %s", command, i+1, text) },
			})
		}
		if action.Condition >= 0 {
			change = func() {
				s.showSource()
				s.Say("A branch has several parts, so it is changed here in Source.")
			}
		}
		items = append(items, menu.Item{Label: when + ": " + action.Name, Do: change})
	}
	add := func() {
		s.askEdit(editQuestion{
			label: when + ": ", advice: advice, names: s.expressionNames(), isAction: true,
			command: func(text string) string { return command + " " + text },
		})
	}
	return append(items, menu.Item{Key: addKey, Shown: addKey, Label: when + ": add one…", Do: add})
}

package export

import (
	"math"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

// The funcs here rebuild the file format as nodes, which keep their order. A
// nil node is a part that the file leaves out.

func documentTree(doc *document.Document) *yaml.Node {
	root := mapping(
		// The default agent, and so its random numbers, go by the name: it
		// must not follow the name of the exported file.
		pair{"name", word(doc.Name.Value)},
		pair{"about", text(doc.About)},
		pair{"dt", text(doc.Dt.Text)},
		pair{"fixed_dt", text(doc.FixedDt.Text)},
		pair{"seed", when(doc.Seed != 0, scalar("!!int", strconv.FormatInt(doc.Seed, 10)))},
		pair{"shared", table(doc.Shared, board)},
	)
	if doc.Main != nil {
		root.Content = append(root.Content, machine(doc.Main).value.Content...)
	}
	rest := mapping(
		pair{"machines", table(doc.Machines, machine)},
		pair{"agents", when(doc.Agents[0].Name.Line > 0, table(doc.Agents, agent))},
		pair{"inputs", table(doc.Inputs, input)},
		pair{"tests", table(doc.Tests, test)},
		pair{"accepts", list(doc.Accepts, text)},
		pair{"rejects", list(doc.Rejects, text)},
		pair{"scene", scene(doc.Scene)},
		pair{"lesson", list(doc.Lesson, lessonStep)},
	)
	root.Content = append(root.Content, rest.Content...)
	return root
}

func board(b *document.Board) pair {
	return pair{b.Name.Value, mapping(pair{"parent", text(b.Parent)}, pair{"values", table(b.Values, entry)})}
}

func entry(e document.Entry) pair { return pair{e.Key.Value, value(e.Value)} }

func value(v any) *yaml.Node {
	switch v := v.(type) {
	case float64:
		return number(v)
	case bool:
		return scalar("!!bool", strconv.FormatBool(v))
	case string:
		// Here alone the spelling decides the type, so text is always quoted.
		n := word(v)
		n.Style = yaml.DoubleQuotedStyle
		return n
	default:
		items, _ := v.([]any)
		return flow(sequence(items, value))
	}
}

func number(v float64) *yaml.Node {
	switch size := math.Abs(v); {
	case v == 0 && math.Signbit(v):
		return scalar("!!float", "-0.0")
	case v == math.Trunc(v) && size < 1e15:
		return scalar("!!int", strconv.FormatFloat(v, 'f', -1, 64))
	case size >= 1e-6 && size < 1e15:
		return scalar("!!float", strconv.FormatFloat(v, 'f', -1, 64))
	}
	return scalar("!!float", strconv.FormatFloat(v, 'e', -1, 64))
}

func machine(m *document.Machine) pair {
	return pair{m.Name.Value, mapping(
		pair{"parent", text(m.Parent)},
		pair{"blackboard", table(m.Blackboard, entry)},
		pair{"conditions", table(m.Conditions, func(c *document.NamedCondition) pair {
			return pair{c.Name.Value, expression(c.Expr)}
		})},
		pair{"actions", table(m.Actions, func(a *document.NamedAction) pair {
			return pair{a.Name.Value, sequence(a.Do, action)}
		})},
		pair{"initial", text(m.Initial)},
		pair{"enter", list(m.Enter, action)},
		pair{"global", list(m.Global, action)},
		pair{"exit", list(m.Exit, action)},
		pair{"any", list(m.Any, transition)},
		pair{"states", table(m.States, state)},
	)}
}

func state(s *document.State) pair {
	return pair{s.Name.Value, mapping(
		pair{"about", text(s.About)},
		pair{"final", when(s.Final, value(true))},
		pair{"accept", when(s.Accept, value(true))},
		pair{"history", text(s.History)},
		pair{"enter", list(s.Enter, action)},
		pair{"update", list(s.Update, action)},
		pair{"fixed_update", list(s.FixedUpdate, action)},
		pair{"exit", list(s.Exit, action)},
		pair{"transitions", list(s.Transitions, transition)},
		pair{"initial", text(s.Initial)},
		pair{"states", table(s.States, state)},
	)}
}

func transition(t *document.Transition) *yaml.Node {
	return mapping(
		pair{"name", text(t.Name)},
		pair{"on", flow(list(t.On, text))},
		pair{"to", text(t.To)},
		pair{"exit_machine", when(t.ExitMachine, value(true))},
		pair{"after", expression(t.After)},
		pair{"when", expression(t.When)},
		pair{"for", expression(t.For)},
		pair{"reenter", when(t.NoReenter, value(false))},
		pair{"do", list(t.Do, action)},
	)
}

func action(a *document.Action) *yaml.Node {
	if a.Kind != document.Branch {
		return word(a.Value)
	}
	return mapping(pair{"if", expression(a.If)}, pair{"do", sequence(a.Do, action)}, pair{"else", list(a.Else, action)})
}

func agent(a *document.Agent) pair {
	return pair{a.Name.Value, mapping(
		pair{"machine", text(a.Machine)},
		pair{"parent", text(a.Parent)},
		pair{"initial", text(a.Initial)},
		pair{"blackboard", table(a.Blackboard, entry)},
	)}
}

func input(in *document.Input) pair {
	do := sequence(in.Do, text)
	if !in.Key.Given() && len(in.Release) == 0 {
		return pair{in.Name.Value, do}
	}
	return pair{in.Name.Value, mapping(pair{"key", text(in.Key)}, pair{"do", do}, pair{"release", list(in.Release, text)})}
}

func test(t *document.Test) pair { return pair{t.Name.Value, sequence(t.Commands, text)} }

func scene(s *document.Scene) *yaml.Node {
	if s == nil {
		return nil
	}
	return mapping(pair{"map", text(s.Map)}, pair{"sprites", list(s.Sprites, sprite)})
}

func sprite(s *document.Sprite) *yaml.Node {
	return mapping(
		pair{"text", text(s.Text.Text)},
		pair{"x", expression(s.X)},
		pair{"y", expression(s.Y)},
		pair{"when", expression(s.When)},
		pair{"color", text(s.Color)},
		pair{"agent", text(s.Agent)},
		pair{"machine", text(s.Machine)},
	)
}

func lessonStep(s *document.LessonStep) *yaml.Node {
	return mapping(
		pair{"say", text(s.Say)},
		pair{"ask", text(s.Ask)},
		pair{"setup", list(s.Setup, text)},
		pair{"choices", list(s.Choices, text)},
		pair{"answer", text(s.Answer)},
		pair{"because", text(s.Because)},
		pair{"until", expression(s.Until)},
		pair{"hint", text(s.Hint)},
		pair{"solution", list(s.Solution, text)},
	)
}

package expr

import "slices"

const (
	maxDepth = 100     // levels of nesting, in an expression or a value
	maxBytes = 1 << 20 // the size of a value
)

// form says what a node is, and so which of its fields mean something.
type form uint8

const (
	literalForm  form = iota // literal
	nameForm                 // name: a key or a named condition
	builtinForm              // name: one of readOnly
	listForm                 // args
	indexForm                // args[0][args[1]]
	negateForm               // -args[0]
	chainForm                // args joined by ops, all of one precedence, left to right
	compareForm              // args[0] ops[0] args[1]
	notForm                  // not args[0]
	andForm                  // args
	orForm                   // args
	choiceForm               // args[0] ? args[1] : args[2]
	callForm                 // name(args), a function or an action
	templateForm             // args, each shown as text and joined
	assignForm               // name = args[0]; x += 1 is held as x = x + 1
)

// node is a piece of an expression. Runs such as a + b + c are one node, so
// that the height of the tree follows the nesting alone.
type node struct {
	form    form
	text    string // as written, without any parentheses around it
	offset  int
	name    string
	literal value
	args    []*node
	ops     []operator
	roll    int // for a call that draws a random number, how many came before it
}

type operator struct {
	symbol string
	offset int
}

// walk visits n and everything under it, in the order written.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, arg := range n.args {
		arg.walk(visit)
	}
}

// is reports whether n is a literal of type t.
func (n *node) is(t Type) bool { return n.form == literalForm && n.literal.typ == t }

// onlyAdds reports whether n is a run of +, which can join text and lists too.
func (n *node) onlyAdds() bool {
	return n.form == chainForm && !slices.ContainsFunc(n.ops, func(op operator) bool { return op.symbol != "+" })
}

var keywords = []string{"and", "or", "not", "in", "true", "false"}

// readOnly holds the built-in names.
var readOnly = map[string]Type{
	"time": Number, "state_time": Number, "dt": Number, "tick": Number,
	"agent": Text, "accepted": Boolean, "output": List,
}

// signature describes a function or an action.
type signature struct {
	usage       string
	least, most int
	takes       []Type // the last stands for any further arguments
	gives       Type
	action      bool
}

const many = 1 << 30

var numbers = []Type{Number}

var signatures = map[string]signature{
	"abs":       {usage: "abs(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"floor":     {usage: "floor(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"ceil":      {usage: "ceil(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"round":     {usage: "round(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"sqrt":      {usage: "sqrt(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"sin":       {usage: "sin(radians)", least: 1, most: 1, takes: numbers, gives: Number},
	"cos":       {usage: "cos(radians)", least: 1, most: 1, takes: numbers, gives: Number},
	"sign":      {usage: "sign(x)", least: 1, most: 1, takes: numbers, gives: Number},
	"min":       {usage: "min(a, b, ...)", least: 2, most: many, takes: numbers, gives: Number},
	"max":       {usage: "max(a, b, ...)", least: 2, most: many, takes: numbers, gives: Number},
	"clamp":     {usage: "clamp(x, lo, hi)", least: 3, most: 3, takes: numbers, gives: Number},
	"toward":    {usage: "toward(from, to, step)", least: 3, most: 3, takes: numbers, gives: Number},
	"dist":      {usage: "dist(x1, y1, x2, y2)", least: 4, most: 4, takes: numbers, gives: Number},
	"random":    {usage: "random() or random(lo, hi)", most: 2, takes: numbers, gives: Number},
	"chance":    {usage: "chance(p)", least: 1, most: 1, takes: numbers, gives: Boolean},
	"len":       {usage: "len(text or list)", least: 1, most: 1, takes: []Type{Unknown}, gives: Number},
	"in":        {usage: `in("State")`, least: 1, most: 1, takes: []Type{Text}, gives: Boolean},
	"has":       {usage: "has(key)", least: 1, most: 1, takes: []Type{Text}, gives: Boolean},
	"has_local": {usage: "has_local(key)", least: 1, most: 1, takes: []Type{Text}, gives: Boolean},
	"log":       {usage: `log("hp is {hp}")`, least: 1, most: 1, takes: []Type{Unknown}, action: true},
	"emit":      {usage: "emit(value)", least: 1, most: 1, takes: []Type{Unknown}, action: true},
	"goto":      {usage: `goto("State")`, least: 1, most: 1, takes: []Type{Text}, action: true},
	"send":      {usage: `send("event") or send("event", 500ms)`, least: 1, most: 2, takes: []Type{Text, Number}, action: true},
	"broadcast": {usage: `broadcast("event") or broadcast("event", 500ms)`, least: 1, most: 2, takes: []Type{Text, Number}, action: true},
	"tell":      {usage: `tell("agent", "event") or tell("agent", "event", 500ms)`, least: 2, most: 3, takes: []Type{Text, Text, Number}, action: true},
}

func (s signature) parameter(i int) Type { return s.takes[min(i, len(s.takes)-1)] }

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
	roll    int32  // for a call that draws a random number, how many came before it
	text    string // as written, without any parentheses around it
	offset  int
	name    string
	literal value
	args    []*node
	ops     []operator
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

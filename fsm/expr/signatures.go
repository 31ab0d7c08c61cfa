package expr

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

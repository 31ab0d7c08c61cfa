package history

import (
	"encoding/binary"
	"iter"
	"math"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// Entry is an observation that names its agent and board by index, so that it
// fits any copy of the run. Text is kept only where no index stands for it.
type Entry struct {
	Kind                fsm.ObservationKind
	Verdict             fsm.Verdict
	Phase               fsm.Phase
	Agent, Board        int
	Index, Owner, Depth int
	Text                string
	Value               any
	Time                time.Duration
	// Added counts the items or bytes by which a long Value has grown, if it
	// shares the rest with its last version.
	Added int
}

// IsWrite reports whether the entry changes or adds a key.
func (e *Entry) IsWrite() bool { return e.Kind == fsm.Wrote || e.Kind == fsm.Added }

// Values returns what an event carries, or the arguments of a call.
func (e *Entry) Values() fsm.Values {
	values, _ := e.Value.(fsm.Values)
	return values
}

// CrossesMachine reports an entry to or exit from the machine itself, whose
// name may be a state's too.
func (e *Entry) CrossesMachine() bool {
	return e.Index == 0 && (e.Kind == fsm.Entered || e.Kind == fsm.Exited)
}

type fieldSet uint8

const (
	hasIndex fieldSet = 1 << iota
	hasVerdict
	hasSite
	hasBoard
	hasText
	hasValue
	hasTime
)

var fieldsOf = [256]fieldSet{
	fsm.Failed:       hasText,
	fsm.Updated:      hasTime,
	fsm.FixedUpdated: hasTime,
	fsm.Sent:         hasText | hasValue,
	fsm.Jumped:       hasIndex,
	fsm.Restored:     hasValue,
	fsm.Received:     hasText | hasValue,
	fsm.Dropped:      hasText,
	fsm.Rejected:     hasText,
	fsm.Scheduled:    hasText | hasValue | hasTime,
	fsm.Checked:      hasIndex | hasValue,
	fsm.Tested:       hasIndex | hasVerdict,
	fsm.Timed:        hasIndex | hasVerdict,
	fsm.Fired:        hasIndex,
	fsm.Exited:       hasIndex,
	fsm.Entered:      hasIndex,
	fsm.Ran:          hasIndex | hasSite,
	fsm.Branched:     hasIndex | hasSite | hasValue,
	fsm.Wrote:        hasBoard | hasText | hasValue,
	fsm.Added:        hasBoard | hasText | hasValue,
	fsm.Emitted:      hasValue,
	fsm.Logged:       hasText,
	fsm.Warned:       hasText,
	fsm.Preempted:    hasIndex | hasSite,
	fsm.Cancelled:    hasText,
	fsm.Reloaded:     hasText,
	fsm.Called:       hasText | hasValue,
	fsm.Joined:       hasValue,
}

// fields adds the name of an action that no definition lists.
func (e *Entry) fields() fieldSet {
	if e.Index < 0 {
		return fieldsOf[e.Kind] | hasText
	}
	return fieldsOf[e.Kind]
}

// switchAgent stands in place of a kind, before entries of another agent.
const switchAgent = 0xff

// How a value is stored.
const (
	falseValue = iota
	trueValue
	wholeFloat
	fullFloat
	intValue
	textValue
	boxedValue
	grownValue
	noValue
)

// pack is a run of encoded entries, with the values that do not fit in bytes.
type pack struct {
	data    []byte
	texts   []string
	textIDs map[string]int
	boxed   []any
	outside int // bytes held by texts and boxed
	agent   int // of the last entry written
}

func (p *pack) size() int { return len(p.data) + p.outside }

func (p *pack) number(n int) { p.data = binary.AppendVarint(p.data, int64(n)) }

func (p *pack) text(s string) {
	const overhead = 32
	id, ok := p.textIDs[s]
	if !ok {
		if p.textIDs == nil {
			p.textIDs = map[string]int{}
		}
		id, p.textIDs[s] = len(p.texts), len(p.texts)
		p.texts, p.outside = append(p.texts, s), p.outside+len(s)+overhead
	}
	p.number(id)
}

func (p *pack) value(value any) {
	switch v := value.(type) {
	case nil:
		p.data = append(p.data, noValue)
	case bool:
		p.data = append(p.data, falseValue)
		if v {
			p.data[len(p.data)-1] = trueValue
		}
	case float64:
		if whole := int32(v); math.Float64bits(float64(whole)) == math.Float64bits(v) {
			p.data = append(p.data, wholeFloat)
			p.number(int(whole))
		} else {
			p.data = binary.LittleEndian.AppendUint64(append(p.data, fullFloat), math.Float64bits(v))
		}
	case int:
		p.data = append(p.data, intValue)
		p.number(v)
	case string:
		p.data = append(p.data, textValue)
		p.text(v)
	default:
		p.data = append(p.data, boxedValue)
		p.number(len(p.boxed))
		p.boxed, p.outside = append(p.boxed, v), p.outside+boxedSize(v)
	}
}

const boxBytes = 48

// grown stores a value whose earlier part is counted already. What was added counts
// several times over, for the spare room and the arrays outgrown.
func (p *pack) grown(value any, added int) {
	const overhead = 4
	p.data = append(p.data, grownValue)
	p.number(added)
	p.number(len(p.boxed))
	if _, isList := value.([]any); isList {
		added *= itemBytes
	}
	p.boxed, p.outside = append(p.boxed, value), p.outside+boxBytes+overhead*added
}

// boxedSize is a guess: what a list's items point to is mostly shared.
func boxedSize(value any) int {
	if values, ok := value.(fsm.Values); ok {
		return boxBytes * (2 + values.Len())
	}
	list, _ := value.([]any)
	return boxBytes + itemBytes*len(list)
}

func (p *pack) add(e *Entry) {
	if e.Agent != p.agent {
		p.data, p.agent = append(p.data, switchAgent), e.Agent
		p.number(e.Agent)
	}
	p.data = append(p.data, byte(e.Kind))
	fields := e.fields()
	if fields&hasIndex != 0 {
		p.number(e.Index)
	}
	if fields&hasVerdict != 0 {
		p.data = append(p.data, byte(e.Verdict))
	}
	if fields&hasSite != 0 {
		p.data = append(p.data, byte(e.Phase))
		p.number(e.Owner)
		p.number(e.Depth)
	}
	if fields&hasBoard != 0 {
		p.number(e.Board)
	}
	if fields&hasText != 0 {
		p.text(e.Text)
	}
	if e.Added > 0 {
		p.grown(e.Value, e.Added)
	} else if fields&hasValue != 0 {
		p.value(e.Value)
	}
	if fields&hasTime != 0 {
		p.data = binary.AppendVarint(p.data, int64(e.Time))
	}
}

type reader struct {
	*pack
	rest []byte
}

func (r *reader) byte() byte {
	b := r.rest[0]
	r.rest = r.rest[1:]
	return b
}

func (r *reader) long() int64 {
	n, size := binary.Varint(r.rest)
	r.rest = r.rest[size:]
	return n
}

func (r *reader) number() int { return int(r.long()) }

func (r *reader) value() any {
	switch tag := r.byte(); tag {
	case noValue:
		return nil
	case falseValue, trueValue:
		return tag == trueValue
	case wholeFloat:
		return float64(r.number())
	case fullFloat:
		bits := binary.LittleEndian.Uint64(r.rest)
		r.rest = r.rest[8:]
		return math.Float64frombits(bits)
	case intValue:
		return r.number()
	case textValue:
		return r.texts[r.number()]
	}
	return r.boxed[r.number()]
}

func (r *reader) read(e *Entry) {
	agent, kind := e.Agent, r.byte()
	if kind == switchAgent {
		agent = r.number()
		kind = r.byte()
	}
	*e = Entry{Kind: fsm.ObservationKind(kind), Agent: agent}
	if e.fields()&hasIndex != 0 {
		e.Index = r.number()
	}
	fields := e.fields()
	if fields&hasVerdict != 0 {
		e.Verdict = fsm.Verdict(r.byte())
	}
	if fields&hasSite != 0 {
		e.Phase = fsm.Phase(r.byte())
		e.Owner = r.number()
		e.Depth = r.number()
	}
	if fields&hasBoard != 0 {
		e.Board = r.number()
	}
	if fields&hasText != 0 {
		e.Text = r.texts[r.number()]
	}
	if fields&hasValue != 0 && r.rest[0] == grownValue {
		r.byte()
		e.Added, e.Value = r.number(), r.boxed[r.number()]
	} else if fields&hasValue != 0 {
		e.Value = r.value()
	}
	if fields&hasTime != 0 {
		e.Time = time.Duration(r.long())
	}
}

// entries decodes one step's bytes. The entry is reused between turns.
func (p *pack) entries(data []byte) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		var e Entry
		for r := (reader{p, data}); len(r.rest) > 0; {
			r.read(&e)
			if !yield(&e) {
				return
			}
		}
	}
}

package statelog

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-faster/jx"
	"golang.org/x/text/unicode/norm"
)

const maxNameBytes = 1000

var fieldNames = []string{"agent", "t", "state", "event", "event_values", "transition", "forced", "updates", "values", "new", "gone"}

// fields is what one record says.
type fields struct {
	cause
	agent, state string
	values       []keyValue
	time         time.Duration
	hasTime      bool
	isNew, gone  bool

	known   int      // how many fields of ours it has
	unknown []string // the names of the others
}

// fieldReader reads JSON objects that are known to be well formed.
type fieldReader struct {
	decoder jx.Decoder
	names   map[string]string // each is kept once, however many records have it
	values  []keyValue        // of the object that is being read
	room    []keyValue        // for each record's values in turn
	key     []byte            // room for a dotted key
}

// read takes a null for a field that is left out.
func (r *fieldReader) read(object []byte) (fields, error) {
	var f fields
	r.decoder.ResetBytes(object)
	members, err := r.decoder.ObjIter()
	if err != nil {
		return f, err
	}
	for members.Next() {
		name := members.Key()
		if err := r.readField(&f, name); err != nil {
			return f, fmt.Errorf("%q %w", name, err)
		}
	}
	return f, members.Err()
}

func (r *fieldReader) readField(f *fields, name []byte) (err error) {
	field := fieldNamed(name)
	kind := r.decoder.Next()
	if field == "" || isGamesOwn(field, kind) {
		f.unknown = append(f.unknown, string(name))
		return r.decoder.Skip()
	}
	f.known++
	if kind == jx.Null {
		return r.decoder.Null()
	}
	switch field {
	case "agent":
		f.agent, err = r.readName()
	case "state":
		f.state, err = r.readName()
	case "event":
		f.event, err = r.readName()
	case "transition":
		f.transition, err = r.readName()
	case "t":
		f.hasTime = true
		f.time, err = readTime(&r.decoder)
	case "updates":
		var count float64
		count, err = r.decoder.Float64()
		f.updates, f.hasUpdates = int64(count), true
	case "values":
		f.values, err = r.readValues(r.room[:0])
		r.room = f.values
	case "event_values":
		f.eventValues, err = r.readValues(nil)
	case "forced":
		f.forced, err = r.decoder.Bool()
	case "new":
		f.isNew, err = r.decoder.Bool()
	case "gone":
		if kind != jx.Bool {
			return errors.New("must be true or false")
		}
		f.gone, err = r.decoder.Bool()
	}
	return err
}

// fieldNamed ignores case, since C# writes a property's name with a capital.
func fieldNamed(name []byte) string {
	for _, field := range fieldNames {
		if len(field) == len(name) && (field == string(name) || strings.EqualFold(field, string(name))) {
			return field
		}
	}
	return ""
}

// isGamesOwn reports whether a game uses one of these everyday names for
// something else, which must not cost it the record.
func isGamesOwn(field string, kind jx.Type) bool {
	switch field {
	case "transition":
		return kind != jx.String && kind != jx.Null
	case "forced", "new":
		return kind != jx.Bool && kind != jx.Null
	case "updates":
		return kind != jx.Number && kind != jx.Null
	}
	return false
}

// readName takes a number too, such as an instance's ID or an enum's value.
func (r *fieldReader) readName() (string, error) {
	var name []byte
	var err error
	switch r.decoder.Next() {
	case jx.String:
		name, err = r.decoder.StrBytes()
	case jx.Number:
		name, err = r.decoder.Raw()
	default:
		err = errors.New("must be text")
	}
	if err != nil {
		return "", err
	}
	return r.intern(name)
}

// intern checks a name, and gives its accented letters one spelling, as
// scenarios and commands have.
func (r *fieldReader) intern(name []byte) (string, error) {
	if kept, known := r.names[string(name)]; known {
		return kept, nil
	}
	if len(name) > maxNameBytes {
		return "", errors.New("is longer than the limit of 1,000 bytes")
	}
	// Two names that have each lost a letter would pass for one.
	if bytes.ContainsRune(name, utf8.RuneError) {
		return "", fmt.Errorf("has lost a character (%q): write the log as UTF-8", name)
	}
	written := string(name)
	r.names[written] = norm.NFC.String(written)
	return r.names[written], nil
}

package scenarios

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/limit"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/mermaid"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/source"
	"github.com/fsmdbg/fsmdbg/scenarios/internal/yamltree"
)

// Load reads a scenario file, of a kind that [Parse] knows. The error is a
// [Problems]; for a file that is missing, it matches [fs.ErrNotExist].
func Load(path string) (*Scenario, error) {
	file, _ := splitPick(path)
	data, err := readFile(file)
	if err != nil {
		message := err.Error()
		if pathError := new(fs.PathError); errors.As(err, &pathError) {
			message = "cannot read the file: " + pathError.Err.Error()
		}
		return nil, Problems{{Rule: ruleLoad, Severity: severityError, Message: message, File: file, cause: err}}
	}
	return Parse(path, data)
}

// readFile reads one byte past the limit at most, as a file may have no end.
// It opens without waiting, so that a pipe with no writer reads as empty.
func readFile(path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a directory; name a scenario file in it")
	case !info.Mode().IsRegular() && info.Mode()&fs.ModeNamedPipe == 0:
		return nil, errors.New("this is a device, not a regular file of at most 16 MiB")
	}
	return io.ReadAll(io.LimitReader(file, limit.FileBytes+1))
}

var pickSuffix = regexp.MustCompile(`(?i)^(.*\.(?:md|markdown|mmd|mermaid))#(\d{1,9})$`)

// splitPick parts FILE.md#2 into the file and the number of its diagram.
func splitPick(path string) (file string, pick int) {
	parts := pickSuffix.FindStringSubmatch(path)
	if parts == nil {
		return path, 1
	}
	pick, _ = strconv.Atoi(parts[2])
	return parts[1], pick
}

// Parse reads a scenario from data. The extension of file, in any letter case,
// gives the kind: .json is JSON, .mmd is a Mermaid state diagram, .md is
// Markdown that holds one (FILE.md#2 picks the second), and all else is YAML.
// The error is a [Problems].
func Parse(file string, data []byte) (*Scenario, error) {
	path, pick := splitPick(file)
	var report source.Report
	text, doc := decode(path, pick, data, &report)
	if report.Failed() {
		return nil, problems(text, report.Errors(), severityError)
	}
	s := describe(doc)
	s.File, s.data = file, bytes.Clone(data)
	s.Warnings = problems(text, report.Warnings(), severityWarning)
	return s, nil
}

func decode(path string, pick int, data []byte, report *source.Report) (*source.File, *document.Document) {
	start := source.Pos{Line: 1, Column: 1}
	if len(data) > limit.FileBytes {
		const enoughToShow = 1 << 10
		report.Errorf(start, limit.FileTooLarge)
		return source.Decode(path, data[:enoughToShow], new(source.Report)), nil
	}
	text := source.Decode(path, data, report)
	if pick == 0 {
		report.Errorf(start, "there is no state diagram #0: the first is #1")
	}
	if report.Failed() {
		return text, nil
	}
	extension := filepath.Ext(path)
	name := cmp.Or(strings.TrimSuffix(filepath.Base(path), extension), "scenario")
	switch extension = strings.ToLower(extension); extension {
	case ".md", ".markdown", ".mmd", ".mermaid":
		return text, decodeMermaid(text, extension == ".md" || extension == ".markdown", pick, name, report)
	}
	if strings.HasPrefix(strings.TrimSpace(text.Text), "stateDiagram") {
		report.Errorf(start, "this is a Mermaid diagram; give the file the extension .mmd")
	} else if root := yamltree.Read(text, extension == ".json", report); root != nil {
		return text, document.Decode(text, root, name, report)
	}
	return text, nil
}

func decodeMermaid(text *source.File, markdown bool, pick int, name string, report *source.Report) *document.Document {
	diagram, err := mermaid.Parse(text.Text, markdown, pick)
	if err != nil {
		note := &mermaid.Note{Line: 1, Column: 1, Message: err.Error()}
		errors.As(err, &note)
		report.Errorf(source.Pos{Line: note.Line, Column: note.Column}, "%s", note.Message)
		return nil
	}
	for _, note := range diagram.Warnings {
		report.Warn(source.Note{Pos: source.Pos{Line: note.Line, Column: note.Column}, Rule: ruleLoad, Message: note.Message})
	}
	doc := document.Decode(text, diagram.Root, name, report)
	for state := range doc.Main.AllStates() {
		state.Label = diagram.Labels[state.Name.Value]
	}
	return doc
}

func problems(text *source.File, notes []source.Note, severity string) Problems {
	var all Problems
	for _, note := range notes {
		p := newProblem(text, note.Pos, cmp.Or(note.Rule, ruleLoad), severity, note.Message)
		p.Machine = note.Machine
		all = append(all, p)
	}
	return all
}

package statelog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/expr"
	"github.com/fsmdbg/fsmdbg/fsm/private/spell"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source"
	"github.com/fsmdbg/fsmdbg/tui/internal/run/source/growing"
	"github.com/fsmdbg/fsmdbg/tui/internal/textual"
)

// How long a log may be read for before it counts as open.
const (
	WholeFile         time.Duration = math.MaxInt64
	InitialReadBudget               = 200 * time.Millisecond
)

// logFile is a state log that may still be growing.
type logFile struct {
	log      *Log
	path     string
	file     *growing.File
	warnings source.Notes
	// damaged has the records that were left out, if there is a model. Without one they are warnings.
	damaged source.Notes
	broken  bool
	// skimming is set until a log that was opened on a budget has been read to its end.
	// Nothing is played till then, since the rest may change the diagrams.
	skimming bool
	behind   bool // the last read stopped short of the end
}

// playback is one playing of a log. A machine is fixed, so when the log shows a
// new state or change, another playback starts again from the first record.
type playback struct {
	source.Base
	*logFile
	player     *Player
	faults     source.Notes      // those that the player has found
	mismatches source.Mismatches // those and the damaged records
	outgrown   bool              // Follow has said so
	handedOn   bool              // the next playback has the file
}

// Open starts to read a log, for about as long as the budget. Model may be nil.
// The steps come with Follow.
func Open(path string, model *Model, budget time.Duration) (source.Source, error) {
	file, err := growing.Open(path, "a state log")
	if err != nil {
		return nil, err
	}
	f, extension := &logFile{path: path, file: file}, filepath.Ext(path)
	options := Options{
		Agent: cmp.Or(strings.TrimSuffix(filepath.Base(path), extension), "agent"),
		Bare:  strings.EqualFold(extension, ".jsonl"), Model: model, Warn: f.warnings.Add,
	}
	if model != nil {
		options.Damaged = f.damaged.Add
	}
	f.log = New(file, options)
	opened, err := f.start(budget)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return opened, nil
}

func (f *logFile) start(budget time.Duration) (source.Source, error) {
	err := f.read(budget)
	for f.behind && f.log.Len() == 0 {
		err = f.read(0)
	}
	f.skimming = f.behind
	switch {
	case err != nil:
		return nil, err
	case f.log.Len() == 0:
		return nil, f.explainEmpty()
	}
	return f.play()
}

func (f *logFile) explainEmpty() error {
	const maxShown = 5
	shown := f.warnings.With(f.damaged).First(maxShown)
	lines := append([]string{f.path + ": the file has no state record.", "A game prints one on a line, like this:", "  " + Example}, shown.Lines(f.path, "warning: ")...)
	return errors.New(strings.Join(lines, "\n"))
}

// read takes in the file's new records for about that long.
func (f *logFile) read(slice time.Duration) (err error) {
	start := time.Now()
	for atEnd := false; !atEnd && err == nil; {
		atEnd, err = f.log.ReadMore()
		f.behind = !atEnd
		if time.Since(start) >= slice {
			break
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	f.broken, f.behind = true, false
	if at := new(Error); errors.As(err, &at) {
		return fmt.Errorf("%s:%d: %s", f.path, at.Line, at.Text)
	}
	return fmt.Errorf("%s: cannot read the file: %w", f.path, err)
}

// play starts at the first record.
func (f *logFile) play() (source.Source, error) {
	player, err := NewPlayer(f.log)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	p := &playback{logFile: f, player: player}
	p.Group = player.Group
	p.About = source.Traits{Name: filepath.Base(f.path), Noun: "log", Path: f.path, Dt: source.DefaultDt, FixedDt: source.DefaultFixedDt, Sampled: true}
	if model := f.log.Model; model != nil {
		p.About.Dt = model.Scenario.Dt
	}
	return p, nil
}

// Follow reads on in the file only once it has played all that was read, so
// that a run with no screen is never outgrown.
func (p *playback) Follow(slice time.Duration) (caughtUp bool, err error) {
	start := time.Now()
	if p.skimming && p.behind {
		return false, p.read(slice)
	}
	if !p.skimming && !p.broken && (!p.player.Behind() || p.log.Outgrown()) {
		if !p.behind && p.file.Rewritten() {
			return true, source.ErrRestarted
		}
		if err := p.read(slice / 2); err != nil {
			return false, err
		}
	}
	if p.skimming || p.log.Outgrown() {
		if p.behind {
			return false, nil // the rest of the file may hold more that is new
		}
		p.outgrown = true
		return false, source.ErrOutgrown
	}
	for p.player.Behind() {
		line := p.Line(p.Run.End() + 1)
		if err := p.playRecord(line); err != nil {
			return true, fmt.Errorf("%s:%d: %w", p.path, line, err)
		}
		if time.Since(start) >= slice {
			break
		}
	}
	return !p.behind && !p.player.Behind(), nil
}

func (p *playback) playRecord(line int) error {
	p.Run.BeginStep(nil)
	outcome, err := p.player.Play(p.Run)
	if err != nil {
		return err
	}
	for _, fault := range outcome.Faults {
		p.faults.Add(line, fault)
	}
	if len(outcome.Faults) > 0 || outcome.AfterDamage && p.log.Model != nil {
		p.mismatches.Mark(outcome.Agent, source.Mismatch{Step: p.Run.End() + 1, MissingState: outcome.MissingState})
	}
	// Only a change that the model lacks is drawn as one that was seen.
	p.Run.EndStep(outcome.LacksArrow)
	return nil
}

func (p *playback) Progress() (label string, done, total int) {
	if p.skimming {
		read, size := p.file.Progress()
		return "reading megabyte", int(read / 1e6), int(size / 1e6)
	}
	return "playing record", p.Run.End(), p.log.Len()
}

func (p *playback) Reopen() (source.Source, error) {
	if !p.outgrown {
		return Open(p.path, p.log.Model, InitialReadBudget)
	}
	p.skimming = false
	next, err := p.play()
	p.handedOn = err == nil
	return next, err
}

func (p *playback) Close() {
	if !p.handedOn {
		_ = p.file.Close() // it was only read
	}
}

func (*playback) Status() source.Status { return source.Following }

func (p *playback) Can(ability source.Ability) error {
	return source.RefuseForFile(p.About.Noun, ability)
}

func (p *playback) Scope(a *fsm.Agent) expr.Scope {
	if model := p.log.Model; model != nil {
		return model.Scenario.Scope(p.player.ModelAgent(a.Name()))
	}
	return p.Base.Scope(a)
}

func (p *playback) CutShort() int { return p.log.CutShort() }

func (p *playback) Line(step int) int {
	if step < 1 {
		return 0
	}
	return p.log.Line(step)
}

func (p *playback) Inferred(agent string) bool { return p.player.ModelAgent(agent) == "" }

func (p *playback) Mismatches() *source.Mismatches {
	if p.mismatches.Count != p.faults.Count+p.damaged.Count {
		p.mismatches.Notes = p.faults.With(p.damaged)
	}
	p.mismatches.Checked, p.mismatches.Unchecked = p.player.ChecksAny(), p.player.Unchecked
	return &p.mismatches
}

// Warnings adds to the file's those about the model.
func (p *playback) Warnings() source.Notes {
	const maxNamed = 5
	kinds := p.player.Unmodelled
	if len(kinds) == 0 {
		return p.warnings
	}
	kinds = spell.FirstFew(kinds, maxNamed)
	unchecked := source.Note{Text: "not checked, since they have no state in common with the model: " + textual.List(kinds, "and")}
	return source.Notes{Count: p.warnings.Count + 1, Listed: append([]source.Note{unchecked}, p.warnings.Listed...)}
}

package cli

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const evenOnes = `states:
  Even: {accept: true, transitions: [{on: 0}, {on: 1, to: Odd}]}
  Odd: {transitions: [{on: 0}, {on: 1, to: Even}]}
`

// classroom goes to a new folder with a teacher's files and a class's work.
func classroom(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"model.yaml":           evenOnes,
		"guarded.yaml":         "states: {A: {transitions: {on: 1, when: chance(0.5)}}}",
		"own.yaml":             evenOnes + "tests:\n  writes: save run.fsm\n  slow: update 1000\n",
		"regex.yaml":           "regex: (0|10*1)*\naccepts: ε\nrequire: {complete: true}",
		"form.yaml":            "require: {deterministic: true}",
		"=sum.yaml":            "regex: 0*",
		"key.json":             `{"accepts": ["11"]}`,
		"class/key.yaml":       "accepts: ['', 0110]\nrejects: [1]\ntests:\n  odd:\n    - press one\n    - expect in('Odd')\ninputs: {one: send 1}",
		"class/ann.yaml":       evenOnes,
		"class/bob/work.yml":   strings.Replace(evenOnes, "to: Odd", "to: Even", 1) + "tests: {mine: expect true}",
		"class/cy.yaml":        "states: [",
		"class/di.yaml":        "states: {Odd: {accept: true, transitions: {on: [0, 1], do: send('1')}}}",
		"class/.draft/ed.yaml": "",
		"class/notes.txt":      "",
		"empty/notes.txt":      "",
	})
}

func writeFiles(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func runTestCommand(args string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	root := newRoot()
	root.SetOut(&out)
	root.SetErr(&errs)
	root.SetArgs(strings.Fields("test " + args))
	if err := root.Execute(); errors.As(err, new(*failed)) {
		status = statusFailed
	} else if err != nil {
		status = statusUsage
		errs.WriteString(err.Error())
	}
	return filepath.ToSlash(out.String()), filepath.ToSlash(errs.String()), status
}

func TestTestCommand(t *testing.T) {
	classroom(t)
	for _, c := range []struct {
		args, stdout, stderr string
		status               int
	}{
		{"turnstile", "ok    turnstile", "", 0},
		{"model.yaml", "no tests", "", 0},
		{"model.yaml --json", "[]", "", 0},
		{"missing.yaml turnstile", "1 of 2 files passed", "missing.yaml", 1},
		{"own.yaml", "1 of 2 passed", "own.yaml:5: in `save run.fsm`: save works only at the prompt", 1},
		{"own.yaml --timeout 1ns", "failed: slow", "stopped at `update 1000`", 1},
		{"class --tests class/key.yaml", "ok    class/ann.yaml      4 of 4 passed\nFAIL  class/bob/work.yml  2 of 4 passed", "class/key.yaml:6: in `expect in('Odd')`", 1},
		{"class --tests class/key.yaml", "1 of 4 files passed", "class/di.yaml: FAIL odd", 1},
		{"model.yaml --tests key.json --cover", "never fired:   Even -> (stay) on 0", "", 0},
		{"class --tests model.yaml", "", "to mark with", 2},
		{"class --tests missing.yaml", "", "missing.yaml", 2},
		{"class --tests=", "", "needs the name of a file", 2},
		{"empty", "", "no scenario files", 2},
		{"class/ann.yaml --like model.yaml", "equivalent to model.yaml", "", 0},
		{"class/bob --like model.yaml", `they differ on the tape "1"`, "FAIL like model.yaml", 1},
		{"guarded.yaml class/ann.yaml --like model.yaml", "equivalent", "has a guard", 2},
		{"class --tests class/key.yaml", "not marked: class/notes.txt\n1 of 4", "FAIL", 1},
		{"class/ann.yaml empty --tests key.json", "not marked: empty/notes.txt", "", 0},
		{"class/ann.yaml empty --tests key.json --json", `"passed":true`, "not marked: empty/notes.txt", 0},
		{"class/ann.yaml --like regex.yaml --tests regex.yaml", "3 of 3 passed", "", 0},
		{"regex.yaml --like model.yaml --tests form.yaml", "failed: require deterministic", "regular expression", 1},
		{"model.yaml --csv --json", "", "choose one", 2},
		{"model.yaml --like guarded.yaml", "", "guarded.yaml cannot be compared", 2},
	} {
		stdout, stderr, status := runTestCommand(c.args)
		if status != c.status || !strings.Contains(stdout, c.stdout) || !strings.Contains(stderr, c.stderr) || c.stderr == "" && stderr != "" {
			t.Errorf("test %s: status %d\n%s\n%s", c.args, status, stdout, stderr)
		}
	}
}

func TestMarkingExplainsMistakesOfNotation(t *testing.T) {
	t.Chdir(t.TempDir())
	const drawn = "stateDiagram-v2\n[*] --> E\nE --> O: 1\nO --> E: 1\nE --> E: 0\nO --> O: 0\n"
	writeFiles(t, map[string]string{
		"model.yaml":    evenOnes,
		"key.yaml":      "accepts: [ε, 11]\nrequire: {deterministic: true}",
		"wrongkey.yaml": evenOnes + "accepts: [1, 11]",
		"tapes.yaml":    "rejects: [11]",
		"lambda.yaml":   "accepts: [λλ]\nrequire: {deterministic: true}",
		"copy.yaml":     "states: {A: {transitions: [{on: 0, do: emit(0)}, {on: 1, do: emit(1)}]}}",
		"empty.yaml":    "states: {A: {accept: true, transitions: [{on: 1}, {on: λ, to: A}]}}",
		"both.mmd":      drawn + "E --> [*]\nclass E accepting",
		"end.mmd":       drawn + "E --> [*]",
		"mistyped.mmd":  drawn + "class e accepting",
		"twice.mmd":     drawn + "E --> E: 1\nclass E accepting",
		"pairs.mmd":     "stateDiagram-v2\n%% automaton\n[*] --> A\nA --> A: 0/0, 1/1",
		"unmarked.mmd":  "stateDiagram-v2\n[*] --> A\nA --> A: 0/0\nA --> A: 1/1",
	})
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"model.yaml --tests wrongkey.yaml", `wrongkey.yaml itself fails the key's test accepts "1",`, 1},
		{"both.mmd --tests tapes.yaml --like model.yaml", `model.yaml itself fails the key's test rejects "11",`, 1},
		{"empty.yaml --tests key.yaml", `"A" has an empty move`, 1},
		{"empty.yaml --tests lambda.yaml", "2 of 2 passed", 0},
		{"both.mmd --tests key.yaml --like model.yaml", "4 of 4 passed", 0},
		{"end.mmd --tests key.yaml", `no state is accepting, so mark one with a line such as "class q2 accepting"`, 1},
		{"end.mmd --like model.yaml", "class q2 accepting", 2},
		{"mistyped.mmd --like model.yaml", `there is no state "e" to make accepting`, 1},
		{"mistyped.mmd --like model.yaml", "but model.yaml accepts it; no state is accepting", 1},
		{"twice.mmd --like model.yaml", `add "%% nondeterministic: true" after the header`, 1},
		{"pairs.mmd --like copy.yaml", "equivalent to copy.yaml", 0},
		{"unmarked.mmd --like copy.yaml", `it never emits, so add "%% automaton"`, 1},
	} {
		stdout, stderr, status := runTestCommand(c.args)
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("test %s: status %d\n%s\n%s", c.args, status, stdout, stderr)
		}
	}
}

func TestTestCommandPrintsJSON(t *testing.T) {
	classroom(t)
	stdout, _, _ := runTestCommand("class/cy.yaml model.yaml --tests key.json --json")
	type item struct {
		File, Test string
		Passed     bool
	}
	var got []item
	want := []item{{"class/cy.yaml", "load", false}, {"model.yaml", `accepts "11"`, true}}
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || !slices.Equal(got, want) || strings.Count(stdout, `"message"`) != 2 {
		t.Errorf("%v\n%s", err, stdout)
	}
}

func TestTestCommandPrintsAGradebook(t *testing.T) {
	classroom(t)
	stdout, stderr, status := runTestCommand("=sum.yaml class/ann.yaml class/cy.yaml guarded.yaml empty --like regex.yaml --csv")
	rows, err := csv.NewReader(strings.NewReader(stdout)).ReadAll()
	want := []string{
		"file,result,passed,total,notes",
		`'=sum.yaml,fail,0,1,like regex.yaml: they differ on the tape "11"`,
		"class/ann.yaml,ok,1,1,",
		"class/cy.yaml,does not load,0,1,load: class/cy.yaml:2",
		"guarded.yaml,not compared,0,1,like regex.yaml: guarded.yaml cannot be compared",
		"empty/notes.txt,not marked,,,",
	}
	starts := func(row []string, start string) bool { return strings.HasPrefix(strings.Join(row, ","), start) }
	if err != nil || status != statusUsage || !slices.EqualFunc(rows, want, starts) || strings.Contains(stderr, "FAIL") {
		t.Errorf("status %d, %v\n%s\n%s", status, err, stdout, stderr)
	}
}

func TestTheExamplesOfMarking(t *testing.T) {
	page, err := os.ReadFile("../../docs/marking.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"key.yaml": string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(page)[1]),
		"class/ann.jff": `<structure><type>fa</type><state id="0"><initial/><final/></state><state id="1"/>
<transition><from>0</from><to>0</to><read>0</read></transition><transition><from>0</from><to>1</to><read>1</read></transition>
<transition><from>1</from><to>1</to><read>0</read></transition><transition><from>1</from><to>0</to><read>1</read></transition></structure>`,
		"class/bob.yaml": strings.Replace(evenOnes, "to: Even", "to: Two", 1) + "  Two: {accept: true, transitions: {on: [0, 1]}}",
		"class/cy.pdf":   "",
	})
	examples := regexp.MustCompile("(?s)```console\n\\$ fsmdbg test (.*?)(?: 2>details.txt)?\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		if stdout, _, _ := runTestCommand(example[1]); stdout != example[2] {
			t.Errorf("test %s prints\n%s", example[1], stdout)
		}
	}
}

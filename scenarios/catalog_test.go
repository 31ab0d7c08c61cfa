package scenarios_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fsmdbg/fsmdbg/scenarios"
)

func TestCatalogListsEveryFileAndEachStarts(t *testing.T) {
	builtins, _ := filepath.Glob("builtin/*.yaml")
	lessons, _ := filepath.Glob("lessons/*.yaml")
	catalog := scenarios.Catalog()
	if len(catalog) != len(builtins)+len(lessons) {
		t.Errorf("%d entries for %d files", len(catalog), len(builtins)+len(lessons))
	}
	for i, entry := range catalog {
		s, err := scenarios.Builtin(entry.Name)
		if err != nil {
			t.Fatal(err)
		}
		started(t, s, 1)
		if isLesson := entry.Kind == "lesson"; isLesson != (i < len(lessons)) || isLesson != (len(s.Lesson) > 0) {
			t.Errorf("%s is listed at %d as a %s", entry.Name, i, entry.Kind)
		}
		if entry.Title != s.Name || entry.About == "" || entry.Group == "" {
			t.Errorf("incomplete entry %+v", entry)
		}
		if slices.ContainsFunc(catalog[:i], func(e scenarios.Entry) bool { return e.Name == entry.Name }) {
			t.Errorf("two entries are called %s", entry.Name)
		}
	}
}

func TestUnknownBuiltin(t *testing.T) {
	_, err := scenarios.Builtin("turnstyle")
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `did you mean "turnstile"`) {
		t.Errorf("got %v", err)
	}
}

package main

import "testing"

func TestTheGuardVisitsEveryState(t *testing.T) {
	guard, err := newGuard()
	visited := map[string]bool{}
	for i := 0; i < 600 && err == nil; i++ {
		err = frame(guard)
		state, _ := guard.Current()
		visited[state] = true
	}
	if err != nil || len(visited) != 4 {
		t.Errorf("visited %v in a minute, with the error %v", visited, err)
	}
}

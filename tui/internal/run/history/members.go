package history

import (
	"cmp"
	"iter"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
	"github.com/fsmdbg/fsmdbg/fsm/private/lists"
)

// Alive lists the agents that are alive, in the order that they step.
func (w *World) Alive() []int { return lists.Map(w.members(), func(l *life) int { return l.agent }) }

// IsAlive reports whether an agent is in the world's group. If not, it is a
// placeholder, which must not be changed.
func (w *World) IsAlive(agent int) bool { return agent < len(w.lives) && w.lives[agent] != nil }

// Namesake is [History.Namesake] at the world's own step.
func (w *World) Namesake(agent int) int {
	if w.IsAlive(agent) {
		return agent
	}
	return w.past.Namesake(agent, w.rosterAt)
}

// Agent gives one of the run's agents, or a placeholder if it is not alive.
func (w *World) Agent(agent int) *fsm.Agent {
	if w.IsAlive(agent) {
		return w.agents[agent]
	}
	return w.past.placeholder(agent, w.rosterAt)
}

// BoardIndex is the index of a board that an agent sees, or -1.
func (w *World) BoardIndex(agent int, board *fsm.Blackboard) int {
	l, b := cmp.Or(w.lives[agent], w.past.lifeAt(agent, w.rosterAt)), w.Agent(agent).Blackboard()
	for _, index := range l.boards {
		if b == board && (w.Boards[index] == b || !w.IsAlive(agent)) {
			return index
		}
		b = b.Parent()
	}
	return -1
}

// Viewer is the first agent that sees a board.
func (w *World) Viewer(board int) int {
	if first := w.past.firstViewers[board]; w.IsAlive(first) && slices.Contains(w.lives[first].boards, board) {
		return first
	}
	return lists.Find(w.members(), func(l *life) bool { return slices.Contains(l.boards, board) }).agent
}

// OnlyAgentOf returns the agent of the step that the world has just been
// through, if no other living agent took part or can see what it wrote.
func (w *World) OnlyAgentOf(step iter.Seq[*Entry]) (agent int, alone bool) {
	for e := range step {
		if alone && e.Agent != agent || !w.IsAlive(e.Agent) {
			return 0, false
		}
		if e.IsWrite() && (w.viewers[e.Board] > 1 || !slices.Contains(w.lives[e.Agent].boards, e.Board)) {
			return 0, false
		}
		agent, alone = e.Agent, true
	}
	return agent, alone
}

// addMember notes an agent that is in the group, or about to be.
func (w *World) addMember(l *life, a *fsm.Agent) {
	w.agents[l.agent], w.lives[l.agent], w.joined = a, l, append(w.joined, l)
	for _, index := range l.boards {
		w.viewers[index]++
	}
}

func (w *World) removeMember(l *life) {
	w.release(l)
	w.leavers++
	if 2*w.leavers > len(w.joined) {
		w.members()
	}
}

// members lists the lives in the group's order. It drops those that have
// left only now, so that many can leave without moving the others each time.
func (w *World) members() []*life {
	if w.leavers > 0 {
		w.joined = slices.DeleteFunc(w.joined, func(l *life) bool { return w.lives[l.agent] != l })
		w.leavers = 0
	}
	return w.joined
}

func (w *World) release(l *life) {
	w.agents[l.agent], w.lives[l.agent] = nil, nil
	for _, index := range l.boards {
		w.viewers[index]--
		if w.viewers[index] == 0 {
			w.Boards[index] = nil
		}
	}
}

// recreate makes an agent for a life, on the world's own boards. Those that it
// lacks are as the life brought them, or else empty.
func (w *World) recreate(l *life) *fsm.Agent {
	var board *fsm.Blackboard
	for _, index := range slices.Backward(l.boards) {
		if w.Boards[index] == nil {
			saved := cmp.Or(l.broughtAs(index), &savedBoard{name: w.past.boardNames[index]})
			w.Boards[index] = saved.restore()
			_ = w.Boards[index].SetParent(board) // a new board closes no cycle
		}
		board = w.Boards[index]
	}
	a := w.past.blank(l.agent)
	a.SetBlackboard(board)
	return a
}

// The live world's group has been through all that follows, so none of it fails.

func (w *World) replayJoin(l *life) {
	a := w.recreate(l)
	if l.status != nil {
		setStatus(a, *l.status)
	}
	_ = w.Group.Add(a)
	w.addMember(l, a)
	w.rosterAt = l.from
}

func (w *World) replayLeave(l *life) {
	_ = fsm.Observation{Kind: fsm.Left, Agent: w.agents[l.agent]}.Apply()
	w.removeMember(l)
	w.rosterAt = l.to
}

// setMembers gives the world the members of the state after a step.
func (w *World) setMembers(members []*life, step int) {
	if !slices.Equal(w.members(), members) {
		_ = w.Group.Disband()
		old, kept := w.joined, map[*life]*fsm.Agent{}
		for _, l := range members {
			if w.lives[l.agent] == l {
				kept[l] = w.agents[l.agent]
			}
		}
		for _, l := range old {
			if kept[l] == nil {
				w.release(l)
			}
		}
		w.joined = nil
		for _, l := range members {
			if kept[l] == nil {
				w.addMember(l, w.recreate(l))
			} else {
				w.joined = append(w.joined, l)
			}
			_ = w.Group.Add(w.agents[l.agent])
		}
	}
	w.rosterAt = step
}

// catchUp makes room for the agents and boards that are new since the world last moved.
func (w *World) catchUp() {
	for range len(w.past.records) - len(w.agents) {
		w.agents, w.lives = append(w.agents, nil), append(w.lives, nil)
	}
	for range len(w.past.boardNames) - len(w.Boards) {
		w.Boards, w.viewers = append(w.Boards, nil), append(w.viewers, 0)
	}
}

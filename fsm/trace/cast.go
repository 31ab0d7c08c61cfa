package trace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fsmdbg/fsmdbg/fsm"
)

// cast is the replicas of the agents and boards that a header describes.
type cast struct {
	group  *fsm.Group
	boards []*fsm.Blackboard
}

func newCast(h *header) (*cast, error) {
	c := &cast{}
	for _, info := range h.Boards {
		if err := c.addBoard(info); err != nil {
			return nil, fmt.Errorf("board %q: %w", info.Name, err)
		}
	}
	var machines []*fsm.Machine[int]
	for _, d := range h.Definitions {
		m, err := replicate(d)
		if err != nil {
			return nil, err
		}
		machines = append(machines, m)
	}
	var agents []*fsm.Agent
	for _, info := range h.Agents {
		a, err := c.spawn(machines, info)
		if err != nil {
			return nil, fmt.Errorf("agent %q: %w", info.Name, err)
		}
		agents = append(agents, a)
	}
	var err error
	switch c.group, err = fsm.NewGroup(agents...); {
	case err != nil:
		return nil, err
	case len(agents) == 0:
		return nil, errors.New("the header lists no agent")
	case len(c.group.Boards()) != len(c.boards):
		return nil, errors.New("the header lists a board that no agent can see")
	}
	return c, nil
}

func pick[T any](list []T, index int, what string) (part T, err error) {
	if index < 0 || index >= len(list) {
		return part, fmt.Errorf("there is no %s %d", what, index)
	}
	return list[index], nil
}

func (c *cast) addBoard(info boardInfo) error {
	b := fsm.NewBlackboard(info.Name)
	if info.Parent != -1 {
		parent, err := pick(c.boards, info.Parent, "earlier board")
		if err == nil {
			err = b.SetParent(parent)
		}
		if err != nil {
			return err
		}
	}
	for _, entry := range info.Values {
		value, err := decodeValue(entry.Value)
		if err == nil {
			err = b.AddEntry(entry.Key, value)
		}
		if err != nil {
			return err
		}
	}
	c.boards = append(c.boards, b)
	return nil
}

func replicate(d fsm.Definition) (*fsm.Machine[int], error) {
	d.Conditions = slices.Clone(d.Conditions)
	for i, info := range d.Conditions {
		expected, err := decodeValue(info.Expected)
		if err != nil {
			return nil, fmt.Errorf("condition %q: %w", info.Text, err)
		}
		d.Conditions[i].Expected = expected
	}
	return fsm.NewReplica(&d)
}

func (c *cast) spawn(machines []*fsm.Machine[int], info agentInfo) (*fsm.Agent, error) {
	m, err := pick(machines, info.Definition, "definition")
	if err != nil {
		return nil, err
	}
	board, err := pick(c.boards, info.Board, "board")
	if err != nil {
		return nil, err
	}
	if m, err = m.Spawn(info.Name); err != nil {
		return nil, err
	}
	m.SetBlackboard(board)
	return m.Agent, fsm.Observation{Kind: fsm.Restored, Agent: m.Agent, Value: info.Status}.Apply()
}

// aim points an observation at the agent or board that its entry names.
func (c *cast) aim(o *fsm.Observation, e *entry) (err error) {
	if concernsBoard(o.Kind) {
		o.Board, err = pick(c.boards, e.Board, "board")
	} else if o.Agent = c.group.Agent(e.Agent); o.Agent == nil {
		err = fmt.Errorf("there is no agent %.40q", e.Agent)
	}
	return err
}

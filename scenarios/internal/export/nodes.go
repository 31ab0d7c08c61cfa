package export

import (
	"go.yaml.in/yaml/v4"

	"github.com/fsmdbg/fsmdbg/scenarios/internal/document"
)

const textTag = "!!str"

type pair struct {
	key   string
	value *yaml.Node
}

// mapping leaves out the pairs that have no value.
func mapping(pairs ...pair) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	for _, p := range pairs {
		if p.value != nil {
			n.Content = append(n.Content, word(p.key), p.value)
		}
	}
	return n
}

// table is a mapping of named things, or nil if there are none.
func table[T any](items []T, convert func(T) pair) *yaml.Node {
	pairs := make([]pair, len(items))
	for i, item := range items {
		pairs[i] = convert(item)
	}
	return when(len(items) > 0, mapping(pairs...))
}

func sequence[T any](items []T, convert func(T) *yaml.Node) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		n.Content = append(n.Content, convert(item))
	}
	return n
}

// list is a sequence, or nil if it would be empty.
func list[T any](items []T, convert func(T) *yaml.Node) *yaml.Node {
	return when(len(items) > 0, sequence(items, convert))
}

// flow has YAML write a sequence on one line.
func flow(n *yaml.Node) *yaml.Node {
	if n != nil {
		n.Style = yaml.FlowStyle
	}
	return n
}

func when(present bool, n *yaml.Node) *yaml.Node {
	if !present {
		return nil
	}
	return n
}

func scalar(tag, value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: value}
}

func word(value string) *yaml.Node { return scalar(textTag, value) }

func text(t document.Text) *yaml.Node { return when(t.Given(), word(t.Value)) }

func expression(e *document.Expr) *yaml.Node {
	if e == nil {
		return nil
	}
	return word(e.Value)
}

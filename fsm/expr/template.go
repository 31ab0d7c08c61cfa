package expr

import "strings"

// fillIn turns the text that makes up a log message into templates.
func (p *parser) fillIn(n *node) {
	switch {
	case n.form == choiceForm:
		p.fillIn(n.args[1])
		p.fillIn(n.args[2])
	case n.onlyAdds():
		for _, arg := range n.args {
			p.fillIn(arg)
		}
	case n.is(Text) && strings.ContainsAny(n.literal.text(), "{}"):
		inner := &parser{depth: p.depth, rolls: p.rolls}
		inner.source, _ = p.scanText(n.offset, &inner.origins)
		n.form, n.args = templateForm, inner.template()
		p.rolls = inner.rolls
	}
}

// template splits a message into its plain text and its {expressions}.
func (p *parser) template() []*node {
	var parts []*node
	var plain []byte
	flush := func() {
		if len(plain) > 0 {
			parts, plain = append(parts, &node{form: literalForm, literal: valueOf(string(plain))}), nil
		}
	}
	for i := 0; i < len(p.source); {
		switch rest := p.source[i:]; {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			plain, i = append(plain, rest[0]), i+2
		case rest[0] != '{':
			plain, i = append(plain, rest[0]), i+1
		default:
			flush()
			parts = append(parts, p.placeholder(i))
			i = p.token.end
		}
	}
	flush()
	return parts
}

// placeholder parses {expression}, and stops on the closing brace.
func (p *parser) placeholder(start int) *node {
	if !strings.Contains(p.source[start:], "}") {
		p.fail(start, "this { is never closed: add }, or write {{ for a brace")
	}
	p.token = token{text: "{", start: start, end: start + 1}
	p.advance()
	if p.token.symbol == "}" {
		p.fail(start, "put an expression between the braces, as in {hp}, or write {{ for a brace")
	}
	n := p.expression()
	if p.token.symbol == ":" {
		p.fail(p.token.start, "braces take no format: write {%s}, and use round to shorten a number, or write {{ for a brace", clip(n.text))
	}
	if p.token.symbol != "}" {
		p.refuseAfterValue()
		p.fail(start, "this { is never closed: add }, or write {{ for a brace")
	}
	return n
}

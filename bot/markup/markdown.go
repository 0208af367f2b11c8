package markup

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

const (
	rule       = "──────────"
	listIndent = "   "
)

var languageName = lazyRegexp(`^[\w+#.-]{1,32}$`)

// Markdown interprets src, which may be unfinished. Lines and the numbers of
// lists stay as written, and HTML is text.
func Markdown(src string) Doc {
	source := shield(strings.TrimPrefix(clean(src), "\ufeff"))
	r := renderer{source: []byte(source + "\n")} // The parser can lose the end of an unfinished line.
	r.blocks(markdownParser().Parse(text.NewReader(r.source)))
	if d := r.doc(); !isBlank(d.text) {
		return d
	}
	return Plain(src) // An answer such as "#" or ">" is still an answer.
}

// renderer writes out a parsed, shielded source.
type renderer struct {
	writer
	source []byte
	inCell bool
}

// blocks writes the children of parent, with a blank line where the source has one.
func (r *renderer) blocks(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if n.PreviousSibling() != nil {
			r.breakLines(1)
			if n.HasBlankPreviousLines() || n.Kind() == extast.KindTable {
				r.breakLines(2)
			}
		}
		r.node(n)
	}
}

func (r *renderer) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		r.emphasize(bold, n)
	case *ast.ThematicBreak:
		r.write(rule)
	case *ast.Blockquote:
		r.styled(style{kind: quote}, func() { r.blocks(n) })
	case *ast.List:
		r.blocks(n)
	case *ast.ListItem:
		r.item(n)
	case *ast.FencedCodeBlock:
		r.fence(n)
	case *ast.CodeBlock:
		r.block(r.lines(n), "")
	case *extast.Table:
		r.table(n)
	default:
		r.inlines(n)
	}
}

func (r *renderer) item(n *ast.ListItem) {
	r.flush() // The line starts at the outer indent even if the marker is empty.
	r.write(marker(n))
	outer := r.indent
	r.indent += listIndent
	r.blocks(n)
	r.indent = outer
}

// marker returns what stands before an item. A plus may be a sign, so it stays.
func marker(n *ast.ListItem) string {
	switch written, _ := n.AttributeString(markerAttribute); {
	case written != "-" && written != "*":
		return fmt.Sprint(written, " ")
	case n.HasChildren() && n.FirstChild().HasChildren() && n.FirstChild().FirstChild().Kind() == extast.KindTaskCheckBox:
		return ""
	}
	return "• "
}

// fence writes a fenced block. What follows the opening fence is shown unless it
// names the language of some code.
func (r *renderer) fence(n *ast.FencedCodeBlock) {
	body, info := r.lines(n), ""
	if n.Info != nil {
		info = unshield(n.Info.Value(r.source))
	}
	if isBlank(body) || !languageName().MatchString(info) {
		r.write(info)
		info = ""
	}
	r.block(body, info)
}

func (r *renderer) lines(n ast.Node) string {
	return strings.TrimRight(unshield(n.Lines().Value(r.source)), "\n")
}

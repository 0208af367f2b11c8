package markup

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Past these limits marks stay plain text. They keep parsing linear.
const (
	maxNesting = 16   // lists and quotes inside one another
	maxMarks   = 1000 // runs of *, _ or ~, code spans and brackets in a paragraph
)

// markdownParser leaves out the parts of Markdown that swallow text: HTML,
// <autolinks>, link reference definitions, and headings made by underlining.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewThematicBreakParser(),
			shallow{parser.NewListParser()},
			marked{parser.NewListItemParser()},
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			shallow{parser.NewBlockquoteParser()},
			parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(
			extension.NewTaskCheckBoxParser(),
			rationed{parser.NewCodeSpanParser()},
			rationed{parser.NewLinkParser()},
			rationed{emphasis{}},
		)...),
		parser.WithParagraphTransformers(inOrder(dense{extension.NewTableParagraphTransformer()})...),
	)
})

func inOrder(parsers ...any) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

// shallow opens no container deeper than maxNesting.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindListItem || n.Kind() == ast.KindBlockquote {
			depth++
		}
	}
	if depth >= maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// marked notes each list item's marker as written. Its number may be part of a
// date such as "2026. 12. 25.", or of a list with gaps.
type marked struct{ parser.BlockParser }

const markerAttribute = "marker"

func (m marked) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	item, state := m.BlockParser.Open(parent, reader, pc)
	if item != nil {
		end := bytes.IndexAny(line, "-*+.)") + 1
		item.SetAttributeString(markerAttribute, string(bytes.TrimSpace(line[:end])))
	}
	return item, state
}

// rationed stops parsing once a paragraph has used up maxMarks.
type rationed struct{ parser.InlineParser }

var marksUsed = parser.NewContextKey()

func (r rationed) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	used, _ := pc.Get(marksUsed).(int)
	if used >= maxMarks {
		return nil
	}
	pc.Set(marksUsed, used+1)
	return r.InlineParser.Parse(parent, block, pc)
}

func (r rationed) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	pc.Set(marksUsed, nil)
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// dense makes no table with more cells than its source has bytes. Short rows
// are padded, so one wide row could otherwise multiply the size of the rest.
type dense struct{ parser.ParagraphTransformer }

func (d dense) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, size, columns := node.Lines(), 0, 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		size += line.Len()
		columns = max(columns, bytes.Count(line.Value(reader.Source()), []byte("|")))
	}
	if columns > 0 && columns*lines.Len() <= size {
		d.ParagraphTransformer.Transform(node, reader, pc)
	}
}

package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

const (
	phoneColumns   = 34   // of fixed-width text; Hangul takes two
	maxHeaderBytes = 1024 // A longer header is not repeated in every record.
	columnGap      = "  "
)

// table writes a grid if one fits on a phone, and otherwise a record for each row.
func (r *renderer) table(n *extast.Table) {
	var rows [][]Doc
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		rows = append(rows, r.cells(row))
	}
	headerBytes := 0
	for _, cell := range rows[0] {
		headerBytes += len(cell.text)
	}
	if widths, ok := gridWidths(rows); ok {
		r.block(grid(rows, widths, n.Alignments), "")
	} else if len(rows) > 1 && headerBytes <= maxHeaderBytes {
		r.records(rows[0], rows[1:])
	} else {
		r.rowLines(rows)
	}
}

// cells renders a row. What the row holds beyond the header's columns, which
// the parser drops, comes back as one more cell.
func (r *renderer) cells(row ast.Node) []Doc {
	var cells []Doc
	for n := row.FirstChild(); n != nil; n = n.NextSibling() {
		cell := renderer{source: r.source, inCell: true}
		cell.inlines(n)
		cells = append(cells, cell.doc())
	}
	if last := row.LastChild().Lines(); last.Len() > 0 {
		rest, _, _ := bytes.Cut(r.source[last.At(0).Stop:], []byte("\n"))
		if rest = bytes.Trim(rest, "| \t"); len(rest) > 0 {
			cells = append(cells, Doc{text: unshield(rest)})
		}
	}
	return cells
}

// gridWidths measures the columns, and reports whether the rows make a grid that
// is narrow enough and loses nothing by being fixed-width text.
func gridWidths(rows [][]Doc) (widths []int, ok bool) {
	carriesMeaning := func(s span) bool { return s.kind == textLink || s.kind == struck }
	widths = make([]int, len(rows[0]))
	for _, row := range rows {
		if len(row) != len(widths) {
			return nil, false
		}
		for i, cell := range row {
			if strings.ContainsAny(cell.text, "\n\t") || slices.ContainsFunc(cell.spans, carriesMeaning) {
				return nil, false
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell.text))
		}
	}
	total := -len(columnGap)
	for _, width := range widths {
		total += len(columnGap) + width
	}
	return widths, total <= phoneColumns
}

func grid(rows [][]Doc, widths []int, alignments []extast.Alignment) string {
	line := func(cell func(column int) string) string {
		cells := make([]string, len(widths))
		for i, width := range widths {
			cells[i] = pad(cell(i), width, i < len(alignments) && alignments[i] == extast.AlignRight)
		}
		return strings.TrimRight(strings.Join(cells, columnGap), " ")
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, line(func(i int) string { return row[i].text }))
	}
	underline := line(func(i int) string { return strings.Repeat("-", widths[i]) })
	return strings.Join(slices.Insert(lines, 1, underline), "\n")
}

func pad(text string, width int, alignRight bool) string {
	padding := strings.Repeat(" ", width-uniseg.StringWidth(text))
	if alignRight {
		return padding + text
	}
	return text + padding
}

// records writes each row as lines of "header: cell", the first in bold.
func (r *renderer) records(header []Doc, rows [][]Doc) {
	for i, row := range rows {
		if i > 0 {
			r.breakLines(2)
		}
		r.styled(style{kind: bold}, func() { r.field(header, row, 0) })
		for column := 1; column < len(row); column++ {
			r.breakLines(1)
			r.field(header, row, column)
		}
	}
}

func (r *renderer) field(header, row []Doc, column int) {
	if column < len(header) && header[column].text != "" {
		r.embed(header[column])
		r.write(": ")
	}
	r.embed(row[column])
}

func (r *renderer) rowLines(rows [][]Doc) {
	for _, row := range rows {
		r.breakLines(1)
		for i, cell := range row {
			if i > 0 {
				r.write(" | ")
			}
			r.embed(cell)
		}
	}
}

package markup

import (
	"strings"

	"github.com/go-telegram/bot/models"
	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

const maxURLBytes = 2048 // A longer address is shown instead of linked.

var (
	lineBreakTag = lazyRegexp(`(?i)\s*<br ?/?>\s*`)
	scheme       = lazyRegexp(`^[A-Za-z][A-Za-z0-9+.-]+:`)
	// Telegram refuses a whole message for one bad link, so this errs on the strict side.
	webAddress = lazyRegexp(`^(?i:https?)://(?:[\pL\d][\pL\d-]{0,62}\.)+[\pL\d-]{1,63}(?::(?:[1-9]\d{0,3}|[1-5]\d{4}))?` +
		`(?:[/?#](?:[^%\pZ\pC]|%[[:xdigit:]]{2})*)?$`)
)

func (r *renderer) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.inline(n)
	}
}

func (r *renderer) inline(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		r.prose(n)
	case *ast.CodeSpan:
		r.codeSpan(n)
	case *ast.Emphasis:
		if n.Level == 1 {
			r.emphasize(italic, n)
		} else {
			r.emphasize(bold, n)
		}
	case *extast.Strikethrough:
		r.emphasize(struck, n)
	case *ast.Link:
		r.link(n, "[", unescape(n.Destination), unescape(n.Title))
	case *ast.Image:
		r.link(n, "![", unescape(n.Destination), unescape(n.Title))
	case *extast.TaskCheckBox:
		if n.IsChecked {
			r.write("☑ ")
		} else {
			r.write("☐ ")
		}
	}
}

func (r *renderer) emphasize(kind models.MessageEntityType, n ast.Node) {
	r.styled(style{kind: kind}, func() { r.inlines(n) })
}

func (r *renderer) prose(n *ast.Text) {
	text := unescape(n.Value(r.source))
	if r.inCell { // A cell has no other way to break a line.
		text = lineBreakTag().ReplaceAllString(text, "\n")
	}
	r.write(text)
	if n.SoftLineBreak() || n.HardLineBreak() {
		r.breakLines(1)
	}
}

func (r *renderer) codeSpan(n *ast.CodeSpan) {
	var source []byte
	for line := n.FirstChild(); line != nil; line = line.NextSibling() {
		source = append(source, line.(*ast.Text).Value(r.source)...)
	}
	text := unshield(source)
	if r.inCell {
		text = strings.ReplaceAll(text, `\|`, "|")
	}
	if r.inside(textLink) { // Telegram allows no code in a link.
		r.write(text)
		return
	}
	r.styled(style{kind: code}, func() { r.write(text) })
}

// link writes a link or an image. An address that cannot be tapped is shown, and
// what has no scheme may be no link at all, as in handlers[i](x).
func (r *renderer) link(n ast.Node, opening, address, title string) {
	if title != "" {
		title = ` "` + title + `"`
	}
	switch {
	case !scheme().MatchString(address):
		r.write(opening)
		r.inlines(n)
		r.write("](" + address + title + ")")
	case !n.HasChildren():
		r.write(address + title)
	case len(address) <= maxURLBytes && webAddress().MatchString(address) && !r.inside(textLink):
		r.styled(style{kind: textLink, url: address}, func() { r.inlines(n) })
		r.write(title)
	default:
		r.labelled(n, address)
		r.write(title)
	}
}

// labelled writes a label and then the address, unless the label says the same.
func (r *renderer) labelled(label ast.Node, address string) {
	before := r.text.Len()
	r.inlines(label)
	if !strings.HasSuffix(r.text.String()[before:], address) {
		r.write(" (" + address + ")")
	}
}

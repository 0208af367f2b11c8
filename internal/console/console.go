// Package console talks with the person at this machine's terminal, or with the
// program that has taken their place through pipes.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/term"

	"jipsa/internal/i18n"
)

// MaxLineBytes is the longest line that can be read.
const MaxLineBytes = 1 << 20

// Console is the three standard streams, and the language spoken on them.
type Console struct {
	Out  io.Writer // Answers and results.
	Err  io.Writer // Prompts, progress and warnings.
	Lang i18n.Lang
	// Interactive says that a person is typing and watching.
	Interactive bool

	in    io.Reader
	lines *bufio.Scanner
}

// New returns a Console, which is Interactive if in and out are terminals.
func New(in io.Reader, out, errOut io.Writer) *Console {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, MaxLineBytes)
	return &Console{Out: out, Err: errOut, Interactive: isTerminal(in) && isTerminal(out), in: in, lines: lines}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Say writes a line of the result.
func (c *Console) Say(text i18n.Text) { fmt.Fprintln(c.Out, Inert(text.In(c.Lang))) }

// Note writes a line that is not part of the result.
func (c *Console) Note(text i18n.Text) { fmt.Fprintln(c.Err, Inert(text.In(c.Lang))) }

// ReadLine returns the next line without the space around it, or io.EOF.
func (c *Console) ReadLine() (string, error) {
	if c.lines.Scan() {
		return strings.TrimSpace(strings.TrimPrefix(c.lines.Text(), "\uFEFF")), nil
	}
	switch err := c.lines.Err(); {
	case err == nil:
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", i18n.T("한 줄이 1 MiB를 넘어서 읽을 수 없어요.", "A line is over 1 MiB, which is too long to read.").Err()
	default:
		return "", err
	}
}

// AskSecret reads a line that the terminal doesn't show.
func (c *Console) AskSecret(prompt i18n.Text) (string, error) {
	fmt.Fprint(c.Err, prompt.In(c.Lang), " ")
	defer fmt.Fprintln(c.Err)
	if !isTerminal(c.in) {
		return c.ReadLine()
	}
	line, err := term.ReadPassword(int(c.in.(*os.File).Fd()))
	return strings.TrimSpace(string(line)), err
}

// Confirm asks until it gets a yes or a no. Enter alone is a yes, and the end of
// the input a no.
func (c *Console) Confirm(question i18n.Text) bool {
	for {
		fmt.Fprint(c.Err, question.In(c.Lang), " [Y/n] ")
		line, err := c.ReadLine()
		if yes, ok := YesOrNo(line); err != nil || ok || line == "" {
			return err == nil && (yes || line == "")
		}
	}
}

// YesOrNo reads an answer in either language. "ㅛ" and "ㅜ" are the Y and N keys
// of a keyboard left in Korean.
func YesOrNo(answer string) (yes, ok bool) {
	answer = strings.ToLower(answer)
	yes = slices.Contains([]string{"y", "yes", "ㅛ", "네", "예", "응", "ㅇ", "ㅇㅇ", "승인"}, answer)
	no := slices.Contains([]string{"n", "no", "ㅜ", "아니", "아니요", "아니오", "아뇨", "ㄴ", "ㄴㄴ", "거절"}, answer)
	return yes, yes || no
}

// Inert drops the control characters by which text could drive a terminal.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

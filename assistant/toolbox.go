package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"jipsa/internal/family"
	"jipsa/internal/i18n"
	"jipsa/internal/llm"
	"jipsa/internal/tool"
)

// The two tools through which the model reaches the rare ones, so that the
// list in the prompt stays short and never changes.
const (
	findTool = "find_tools"
	useTool  = "use_tool"
)

// maxFound is how many tools one search returns.
const maxFound = 6

// toolbox is every skill's tools.
type toolbox struct {
	tools []tool.Tool
}

func newToolbox(skills []tool.Skill) *toolbox {
	box := &toolbox{}
	for _, skill := range skills {
		box.tools = append(box.tools, skill.Tools...)
	}
	box.tools = append(box.tools, box.finder())
	return box
}

func mayUse(role family.Role, t tool.Tool) bool { return !t.AdultsOnly || role != family.Child }

// listed returns the tools that go in a role's prompt.
func (b *toolbox) listed(role family.Role) []llm.Tool {
	var listed []llm.Tool
	for _, t := range b.tools {
		if !t.Rare && mayUse(role, t) {
			listed = append(listed, llm.Tool{Name: t.Name, Description: t.Description, Schema: t.Schema})
		}
	}
	return append(listed, llm.Tool{
		Name: useTool, Description: "Call a tool that find_tools returned.",
		Schema: json.RawMessage(`{"type":"object","properties":{"name":{"type":"string"},"args":{"type":"object"}},"required":["name","args"]}`),
	})
}

func (b *toolbox) lookup(name string) (tool.Tool, bool) {
	i := slices.IndexFunc(b.tools, func(t tool.Tool) bool { return t.Name == name })
	if i < 0 {
		return tool.Tool{}, false
	}
	return b.tools[i], true
}

// knows reports whether the model may mean a call by this name.
func (b *toolbox) knows(name string) bool {
	_, ok := b.lookup(name)
	return ok || name == useTool || name == doneTool
}

// unknown is the error for a call of a tool that doesn't exist.
func (b *toolbox) unknown(role family.Role, name string) error {
	if name == llm.Unreadable || name == doneTool || name == useTool {
		return tool.Invalid("that call could not be read. Write it again with valid JSON arguments, or answer in plain text")
	}
	var names []string
	for _, t := range b.listed(role) {
		names = append(names, t.Name)
	}
	return tool.Invalid("there is no tool %q. The tools are %s", i18n.Clip(name, maxNameChars), strings.Join(names, ", "))
}

// unwrap returns the call inside a use_tool call, and any other call as it is.
func unwrap(c llm.Call) (name, args string) {
	var inner struct {
		Name string
		Args json.RawMessage
	}
	if c.Name != useTool || json.Unmarshal([]byte(c.Args), &inner) != nil || inner.Name == "" {
		return c.Name, c.Args
	}
	return inner.Name, string(inner.Args)
}

// fingerprint is the same for two calls that ask for the same thing, however
// their JSON is laid out.
func fingerprint(c llm.Call) string {
	name, args := unwrap(c)
	var value any
	if json.Unmarshal([]byte(args), &value) == nil {
		args = fmt.Sprintf("%#v", value) // Maps print sorted.
	}
	return name + " " + args
}

type findArgs struct {
	Topic string `json:"topic,omitempty"`
}

func (b *toolbox) finder() tool.Tool {
	return tool.New(findTool, "Find more tools by topic.",
		func(_ context.Context, c tool.Call, args findArgs) (tool.Plan, error) {
			return tool.Plan{Read: func(context.Context) (tool.Result, error) {
				return tool.Result{Text: b.describe(c.Who.Role, args.Topic)}, nil
			}}, nil
		})
}

// describe returns the rare tools that a role may use, the nearest to topic first.
func (b *toolbox) describe(role family.Role, topic string) string {
	words := strings.Fields(strings.ToLower(topic))
	hits := func(t tool.Tool) int {
		about := strings.ToLower(t.Name + " " + t.Description)
		return len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !strings.Contains(about, w) }))
	}
	found := slices.DeleteFunc(slices.Clone(b.tools), func(t tool.Tool) bool { return !t.Rare || !mayUse(role, t) })
	slices.SortStableFunc(found, func(x, y tool.Tool) int { return hits(y) - hits(x) })
	var lines []string
	for _, t := range found[:min(len(found), maxFound)] {
		lines = append(lines, fmt.Sprintf("%s: %s Arguments: %s", t.Name, t.Description, t.Schema))
	}
	return strings.Join(lines, "\n")
}

package llm

import (
	"fmt"
	"strings"
)

// The text protocol uses the tags that the most open models were trained on.
const protocolRules = `To use a tool, write only this and stop:
<tool_call>{"name":"TOOL","arguments":{…}}</tool_call>
Its result comes back in <tool_response>. If no tool is needed, answer in plain text.
Tools (? marks an optional argument):`

// inTextProtocol rewrites req for a model without native tools: the tools move
// into the system text, and earlier calls and results into ordinary messages.
// Neighbours of one role are joined, as many chat templates insist.
func inTextProtocol(req Request) Request {
	plain := Request{System: req.System}
	if len(req.Tools) > 0 {
		lines := []string{protocolRules}
		for _, t := range req.Tools {
			lines = append(lines, fmt.Sprintf("- %s(%s): %s", t.Name, readSchema(t.Schema).signature(), t.Description))
		}
		plain.System = strings.TrimSpace(req.System + "\n\n" + strings.Join(lines, "\n"))
	}
	for _, m := range req.Messages {
		m = asText(m)
		if last := len(plain.Messages) - 1; last >= 0 && plain.Messages[last].Role == m.Role {
			plain.Messages[last].Content += "\n" + m.Content
			continue
		}
		plain.Messages = append(plain.Messages, m)
	}
	return plain
}

func asText(m Message) Message {
	if m.Role == RoleTool {
		// A result must not be able to end itself and go on as the person.
		content := strings.ReplaceAll(m.Content, "</tool_response", "<\\/tool_response")
		return Message{Role: RoleUser, Content: "<tool_response>\n" + content + "\n</tool_response>"}
	}
	lines := []string{m.Content}
	for _, call := range m.Calls {
		lines = append(lines, fmt.Sprintf(`<tool_call>{"name":%s,"arguments":%s}</tool_call>`, quote(call.Name), validArgs(call.Args)))
	}
	return Message{Role: m.Role, Content: strings.TrimLeft(strings.Join(lines, "\n"), "\n")}
}

func quote(text string) string {
	quoted, _ := encode(text) // A string always encodes.
	return string(quoted)
}

package config

import (
	"strings"

	"jipsa/internal/i18n"
	"jipsa/internal/phrase"
)

// maxTypos is how far a name may be from the setting suggested for it.
const maxTypos = 2

// unknown is the warning for an entry that is no setting.
func (t table) unknown(e entry) i18n.Text {
	warning := i18n.T("%s(%s) 설정은 없어서 건너뛰었어요.", "%s (%s) is not a setting, so it was skipped.").F(e.name, e.where)
	if meant := t.nearest(e.name); meant != "" {
		return i18n.Join(" ", warning, i18n.T("혹시 %s 아닌가요?", "Did you mean %s?").F(meant))
	}
	if e.name != strings.ToUpper(e.name) { // it may be a pasted key that ends in "="
		return i18n.T("%s에는 아는 설정이 없어서 건너뛰었어요.", "%s names no setting, so it was skipped.").F(e.where)
	}
	return warning
}

// nearest returns the setting that name was probably meant to be, or "": one
// that is a slip of the fingers away, or else one that ends in the same word.
func (t table) nearest(name string) string {
	name = strings.ToUpper(name)
	best, fewest := "", maxTypos+1
	for _, s := range t {
		for _, candidate := range append([]string{s.name}, s.formerly...) {
			if typos := phrase.Distance(name, candidate); typos < fewest {
				best, fewest = s.name, typos
			}
		}
	}
	if best != "" {
		return best
	}
	words := strings.TrimPrefix(name, "JIPSA_")
	for _, ending := range []string{words, words[strings.LastIndex(words, "_")+1:]} {
		for _, s := range t {
			if strings.HasSuffix(s.name, "_"+ending) {
				return s.name
			}
		}
	}
	return ""
}

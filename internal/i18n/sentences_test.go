package i18n_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestEverySentence checks each call of T in the module, outside tests.
func TestEverySentence(t *testing.T) {
	positions := token.NewFileSet()
	calls := 0
	for _, files := range parseModule(t, positions) {
		known := constantsIn(files)
		for _, call := range callsOfT(files) {
			calls++
			for _, fault := range faultsOf(call, known) {
				t.Errorf("%s: %s", positions.Position(call.Pos()), fault)
			}
		}
	}
	if calls == 0 {
		t.Error("found no call of T")
	}
}

func TestSentenceChecks(t *testing.T) {
	const notConstant = "both arguments must be constants of this package"
	for args, want := range map[string]string{
		`"%s에게 %d번 알렸어요.", "Told %s %d times."`:       "",
		`"%[2]d년 %[1]s", "%s, %d"`:                    "",
		`"100%% 했어요", "All done"`:                     "",
		`"%s: %s", "%s: %s"`:                          "",
		`greeting + "!", "Hello" + ("!")`:             "",
		`"이렇게 말해요.", "Say “10분 뒤”, or choose 한국어."`:   "",
		`"그건 아니다 싶으면 눌러요.", "Tap if it seems wrong."`: "",
		`name, "Hello"`:                notConstant,
		`"안녕하세요", ""`:                  "a language is missing",
		`"Hello", "Hello"`:             "the Korean has no Hangul",
		`"10분 뒤", "in 10분"`:            "the English has Hangul outside quotes",
		`"%s에게 %d번", "%d times to %s"`: "the format verbs differ",
		`"%s님", "Hello"`:               "the format verbs differ",
		`"저장했습니다.", "Saved."`:          "the Korean is 합쇼체, not 해요체",
		`"실행합니까?", "Run it?"`:          "the Korean is 합쇼체, not 해요체",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", `package p; const greeting = "안녕"; var _ = i18n.T(`+args+`)`, 0)
		if err != nil {
			t.Fatal(err)
		}
		files := []*ast.File{file}
		if got := strings.Join(faultsOf(callsOfT(files)[0], constantsIn(files)), "; "); got != want {
			t.Errorf("T(%s): got %q, want %q", args, got, want)
		}
	}
}

var (
	hangul  = regexp.MustCompile(`\p{Hangul}`)
	word    = regexp.MustCompile(`\pL{2}`)
	example = regexp.MustCompile("“[^”]*”|‘[^’]*’|\"[^\"]*\"|`[^`]*`|한국어")
	formal  = regexp.MustCompile(`(\p{Hangul})(니다|니까|시오)`)
	verb    = regexp.MustCompile(`%[-+#0]*[\d.]*(?:\[(\d+)\])?([a-zA-Z%])`)
)

func faultsOf(call *ast.CallExpr, known constants) []string {
	ko, koOK := known.text(call.Args[0])
	en, enOK := known.text(call.Args[len(call.Args)-1])
	switch {
	case !koOK || !enOK:
		return []string{"both arguments must be constants of this package"}
	case strings.TrimSpace(ko) == "" || strings.TrimSpace(en) == "":
		return []string{"a language is missing"}
	}
	var faults []string
	if !hangul.MatchString(ko) && word.MatchString(verb.ReplaceAllString(ko, "")) {
		faults = append(faults, "the Korean has no Hangul")
	}
	if hangul.MatchString(example.ReplaceAllString(en, "")) {
		faults = append(faults, "the English has Hangul outside quotes")
	}
	if !maps.Equal(verbsByArgument(ko), verbsByArgument(en)) {
		faults = append(faults, "the format verbs differ")
	}
	if slices.ContainsFunc(formal.FindAllStringSubmatch(ko, -1), func(m []string) bool { return endsInBieup(m[1]) }) {
		faults = append(faults, "the Korean is 합쇼체, not 해요체")
	}
	return faults
}

// endsInBieup reports whether ㅂ closes the syllable, as in 합니다 but not 아니다.
func endsInBieup(syllable string) bool {
	const finals, bieup = 28, 17
	return ([]rune(syllable)[0]-'가')%finals == bieup
}

func verbsByArgument(format string) map[int]string {
	verbs := map[int]string{}
	argument := 0
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		if m[2] == "%" {
			continue
		}
		argument++
		if n, err := strconv.Atoi(m[1]); err == nil {
			argument = n
		}
		verbs[argument] = m[2]
	}
	return verbs
}

// parseModule returns the files of each folder, whatever their build tags.
func parseModule(t *testing.T, positions *token.FileSet) map[string][]*ast.File {
	t.Helper()
	const root = "../.."
	folders := map[string][]*ast.File{}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return err
		case d.IsDir() && (strings.HasPrefix(d.Name(), ".") || d.Name() == "testdata"):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return folders
}

func callsOfT(files []*ast.File) []*ast.CallExpr {
	var calls []*ast.CallExpr
	for _, file := range files {
		name := "i18n.T"
		if file.Name.Name == "i18n" {
			name = "T"
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == name {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// constants holds a package's constant expressions by name.
type constants map[string]ast.Expr

func constantsIn(files []*ast.File) constants {
	known := constants{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if decl, ok := node.(*ast.GenDecl); ok && decl.Tok == token.CONST {
				for _, spec := range decl.Specs {
					spec := spec.(*ast.ValueSpec)
					for i, value := range spec.Values {
						known[spec.Names[i].Name] = value
					}
				}
			}
		}
	}
	return known
}

// text evaluates string literals, named constants and sums of them.
func (known constants) text(expr ast.Expr) (string, bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.Ident:
		return known.text(known[expr.Name])
	case *ast.BinaryExpr:
		left, leftOK := known.text(expr.X)
		right, rightOK := known.text(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

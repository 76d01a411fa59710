package docs_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

var update = flag.Bool("update", false, "write the reference pages again")

const root = "../../"

// TestTheReferenceIsCurrent fills in the tables of the reference pages from what the code declares.
func TestTheReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	codes := declaredCodes()
	for page, fill := range map[string]func(heading string, rows [][]string) []string{
		"docs/settings.md": func(string, [][]string) []string { return settingRows() },
		"docs/codes.md":    func(heading string, _ [][]string) []string { return codes[strings.TrimSuffix(heading, "s")] },
		"docs/tables.md":   columnRows,
	} {
		old := string(Must(os.ReadFile(root + page)))
		if current := fillTables(old, fill); *update {
			Must(0, os.WriteFile(root+page, []byte(current), 0o644))
		} else if current != old {
			t.Errorf("%s is out of date. Run go test ./internal/docs -update", page)
		}
	}
	tables := string(Must(os.ReadFile(root + "docs/tables.md")))
	for _, written := range folder.All {
		if written.Layout != folder.Staged && !strings.Contains(tables, "\n## "+written.Name+"\n") {
			t.Errorf("docs/tables.md has no section for %s", written.Name)
		}
	}
}

var tableBody = regexp.MustCompile(`(?m)^\|---.*\n((?:\|.*\n)*)`)

// fillTables replaces the rows of the first table under each heading of the second level.
func fillTables(page string, fill func(heading string, rows [][]string) []string) string {
	sections := strings.Split(page, "\n## ")
	for i := 1; i < len(sections); i++ {
		heading, _, _ := strings.Cut(sections[i], "\n")
		if at := tableBody.FindStringSubmatchIndex(sections[i]); at != nil {
			var rows [][]string
			for line := range strings.Lines(sections[i][at[2]:at[3]]) {
				rows = append(rows, strings.Split(strings.Trim(line, "|\n"), "|"))
			}
			sections[i] = sections[i][:at[2]] + strings.Join(fill(heading, rows), "") + sections[i][at[3]:]
		}
	}
	return strings.Join(sections, "\n## ")
}

func row(cells ...string) string {
	return strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "|  |", "| |")
}

func settingRows() (rows []string) {
	for _, s := range configs.Settings() {
		name, byDefault := "", fmt.Sprint(s.Default)
		if s.Flag != configs.NoFlag {
			name = "`--" + s.Flag + "`"
		}
		if reflect.ValueOf(s.Default).IsZero() || byDefault == "[]" {
			byDefault = ""
		}
		help := strings.ReplaceAll(s.Help, "`", "")
		meaning := strings.TrimSpace(strings.ToUpper(help[:1]) + help[1:] + ". " + s.More)
		rows = append(rows, row(name, "`"+s.Key+"`", strings.Trim(byDefault, "[]"), strings.ReplaceAll(meaning, "\n", " ")))
	}
	return rows
}

// columnRows takes names and types from the code, and keeps the page's meanings and its choice of which columns share a row.
func columnRows(name string, documented [][]string) (rows []string) {
	i := slices.IndexFunc(folder.All, func(info *folder.Info) bool { return info.Name == name })
	if i < 0 { // The section is about something else.
		for _, cells := range documented {
			rows = append(rows, "|"+strings.Join(cells, "|")+"|\n")
		}
		return rows
	}
	var names []string
	var last [3]string
	for _, column := range append(table.Describe(folder.All[i].Row), " ") {
		name, kind, _ := strings.Cut(column, " ")
		name, rest := "`"+name+"`", [3]string{kind}
		if at := slices.IndexFunc(documented, func(cells []string) bool { return strings.Contains(cells[0], name) }); at >= 0 {
			rest = [3]string{kind, strings.TrimSpace(documented[at][2]), fmt.Sprint(at)}
		}
		if rest != last && names != nil {
			rows, names = append(rows, row(strings.Join(names, ", "), last[0], last[1])), nil
		}
		names, last = append(names, name), rest
	}
	return rows
}

// declaredCodes finds each constant with a comment such as "// Limit: Moves in a game". It gives rows by that first word.
func declaredCodes() map[string][]string {
	found, files := map[string][]string{}, token.NewFileSet()
	for _, pattern := range []string{"*/*.go", "internal/*/*.go"} {
		for _, path := range Must(filepath.Glob(root + pattern)) {
			for node := range ast.Preorder(Must(parser.ParseFile(files, path, nil, parser.ParseComments))) {
				spec, _ := node.(*ast.ValueSpec)
				if spec == nil {
					continue
				}
				switch kind, meaning, _ := strings.Cut(strings.TrimSpace(spec.Comment.Text()), ": "); kind {
				case "Warning", "Reject":
					found[kind] = append(found[kind], row("`"+constant.StringVal(valueOf(spec))+"`", meaning))
				case "Limit":
					found[kind] = append(found[kind], row(meaning, amount(valueOf(spec))))
				}
			}
		}
	}
	slices.Sort(found["Warning"])
	slices.Sort(found["Reject"])
	return found
}

func valueOf(spec *ast.ValueSpec) constant.Value {
	return Must(types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(spec.Values[0]))).Value
}

// amount takes a multiple of 2^20 for a size.
func amount(value constant.Value) string {
	number, _ := constant.Int64Val(value)
	if number%(1<<20) == 0 {
		return text.Thousands(number>>20) + " MiB"
	}
	return text.Thousands(number)
}

package docs_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func TestTheDataDictionaryIsTrue(t *testing.T) {
	t.Parallel()
	row := regexp.MustCompile("(?m)^\\| (`.*?`) \\| (\\S+) \\|")
	documented := map[string][]string{}
	for _, section := range strings.Split(string(Must(os.ReadFile("../../docs/tables.md"))), "\n## ") {
		name, _, _ := strings.Cut(section, "\n")
		for _, cells := range row.FindAllStringSubmatch(section, -1) {
			for column := range strings.SplitSeq(cells[1], ", ") {
				documented[name] = append(documented[name], strings.Trim(column, "`")+" "+cells[2])
			}
		}
	}
	for _, written := range folder.All {
		if want := table.Describe(written.Row); written.Layout != folder.Staged && !slices.Equal(documented[written.Name], want) {
			t.Errorf("docs/tables.md gives %s as\n%v\nbut it is\n%v", written.Name, documented[written.Name], want)
		}
		delete(documented, written.Name)
	}
	if len(documented) > 0 {
		t.Errorf("these tables are documented, but not written: %v", documented)
	}
}

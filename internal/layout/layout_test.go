// Package layout has only tests, of which package may import which.
package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/seiryoku-go/seiryoku/"

// layers has the folders from the lowest up. A package may import its own layer and those below it.
var layers = [][]string{
	{"board", "game", "stats", "internal/vec", "internal/text", "internal/record", "internal/vertex", "internal/version", "internal/era"},
	{"influence", "configs", "internal/model", "internal/score"},
	{"internal/ownership"},
	{"internal/store", "internal/table"},
	{"sgfio", "internal/formats", "internal/archive", "internal/input"},
	{"internal/run"},
	{"internal/study"},
	{"internal/report", "internal/draw", "internal/player"},
	{"internal/kind"},
	{"pipeline", "internal/bridge"},
	{
		"internal/commands", "cli", "cmd", "tools",
		"internal/gametest", "internal/runtest", "internal/layout", "internal/docs",
	},
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(folders []string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
	})
}

// list gives each package of the module with those of the module that one of its fields, Imports or Deps, names.
func list(t *testing.T, field string) map[string][]string {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		var paths []string
		for word := range strings.FieldsSeq(line) {
			if path, isOurs := strings.CutPrefix(word, module); isOurs {
				paths = append(paths, path)
			}
		}
		packages[paths[0]] = paths[1:]
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	for from, imports := range list(t, "Imports") {
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, to := range imports {
			if layerOf(to) > layerOf(from) {
				t.Errorf("%s imports %s, which is above it", from, to)
			}
		}
	}
}

func TestTheTruthAndTheModelsDoNotImportEachOther(t *testing.T) {
	t.Parallel()
	deps := list(t, "Deps")
	const truth = "internal/ownership"
	for from, to := range map[string]string{"influence": truth, truth: "influence", "internal/model/engine": "influence"} {
		if !slices.Contains(deps[from], "board") || slices.Contains(deps[from], to) {
			t.Errorf("%s must not import %s: %v", from, to, deps[from])
		}
	}
}

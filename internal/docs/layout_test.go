package docs

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/seiryoku-go/seiryoku/"

// layers has the folders from the lowest up. A package may import its own layer and those below it.
var layers = [][]string{
	{"board", "game", "stats", "internal/vec", "internal/text", "internal/version", "internal/demo", "internal/table", "internal/parallel"},
	{"sgfio", "internal/record", "internal/formats", "internal/archive"},
	{"influence", "internal/learned", "internal/score", "internal/ownership"},
	{"configs", "internal/engine", "internal/sample", "internal/draw"},
	{"internal/folder"},
	{"internal/input", "internal/job", "internal/verdict"},
	{"internal/report", "internal/measure", "internal/study", "internal/player"},
	{"pipeline", "internal/serve"},
	{"cli", "cmd", "tools", "internal/gametest", "internal/runtest", "internal/docs"},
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
	for from, to := range map[string]string{"influence": truth, truth: "influence"} {
		if !slices.Contains(deps[from], "board") || slices.Contains(deps[from], to) {
			t.Errorf("%s must not import %s: %v", from, to, deps[from])
		}
	}
}

package docs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
)

var goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)^```")

// aroundSnippet makes a program of a block of statements, which ends by setting result and err.
const aroundSnippet = `package main

import ("context"; "fmt"; "%[1]sconfigs"; "%[1]spipeline")

func main() {
	ctx := context.Background()
	%[2]s
	fmt.Println(result.Games, "games", err)
}`

// TestTheGoExamplesWork builds each as a user would, in a module of its own. python/tests runs the other examples.
func TestTheGoExamplesWork(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	root, examples := Must(filepath.Abs("../..")), 0
	read := func(path string) string { return string(Must(os.ReadFile(path))) }
	name := strings.TrimSuffix(module, "/")
	for _, page := range append(Must(filepath.Glob(root+"/docs/*.md")), Must(filepath.Glob(root+"/docs/*/*.md"))...) {
		for _, block := range goBlock.FindAllStringSubmatch(read(page), -1) {
			program, args, want := block[1], "tune games.tgz --out tuned --model rook", "The best steps is"
			if !strings.HasPrefix(program, "package") {
				program, args, want = fmt.Sprintf(aroundSnippet, module, program), "", "20 games <nil>"
			}
			command := exec.Command("go", append([]string{"run", "-buildvcs=false", "."}, strings.Fields(args)...)...)
			command.Dir = WriteFolder(t, map[string]string{
				"main.go": program, "go.sum": read(root + "/go.sum"),
				"go.mod": strings.Replace(read(root+"/go.mod"), name, "example.org/mine", 1) +
					fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", name, root),
				"games.tgz": read(WriteArchive(t, map[string]string{"g.sgf": SmallGames(20)})),
			})
			if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
				t.Errorf("%s: %v: %s", page, err, output)
			}
			examples++
		}
	}
	if examples < 2 {
		t.Errorf("%d examples were found", examples)
	}
}

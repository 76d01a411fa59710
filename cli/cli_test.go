package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

func check[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// markedByStretch gives random games of 20 moves, whose empty points are marked as the model of testdata/main.go.txt says.
func markedByStretch(stretch float64) string {
	var text strings.Builder
	for seed := range uint64(60) {
		g := gametest.Random(seed, board.Size{Width: 9, Height: 9}, 20)
		stones := gametest.Replay(g).Final()
		for to := range stones {
			sum := 0.0
			for from, stone := range stones {
				if dx, dy := stretch*float64(from%9-to%9), float64(from/9-to/9); from != to {
					sum += float64(stone) / (dx*dx + dy*dy)
				}
			}
			if stones[to] == board.Empty && sum > 0 {
				g.BlackMarks = append(g.BlackMarks, board.Point(to))
			} else if stones[to] == board.Empty {
				g.WhiteMarks = append(g.WhiteMarks, board.Point(to))
			}
		}
		text.WriteString(gametest.SGF(g, ""))
	}
	return text.String()
}

// TestAProgramOfOnesOwn builds testdata/main.go.txt outside the checkout, and the stock program beside it.
func TestAProgramOfOnesOwn(t *testing.T) {
	gametest.Slow(t)
	const module = "github.com/seiryoku-go/seiryoku"
	root, dir := check(filepath.Abs("..")), t.TempDir()
	read := func(name string) string { return string(check(os.ReadFile(filepath.Join(root, name)))) }
	for name, text := range map[string]string{
		"main.go": read("cli/testdata/main.go.txt"), "go.sum": read("go.sum"),
		"go.mod": strings.Replace(read("go.mod"), "module "+module, "module example.org/mine", 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root),
		"mine.toml": "[[models]]\nfamily = 'stretched'\nstretch = 2\n",
		"far.toml":  "[[models]]\nfamily = 'stretched'\nstretch = 9\n",
		"typo.toml": "[[models]]\nfamily = 'stretched'\nstrech = 2\n",
		"tuned.sgf": markedByStretch(1.7),
		"g.sgf":     "(;SZ[3:1];B[aa]TB[ba][ca])",
	} {
		check(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	run := func(want string, words ...string) {
		t.Helper()
		command := exec.Command(words[0], words[1:]...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		if got := fmt.Sprintf("%s %v", strings.Join(strings.Fields(string(output)), " "), err); !strings.Contains(got, want) {
			t.Fatalf("%v gave %s, want %q", words, got, want)
		}
	}
	mine, stock := filepath.Join(dir, "mine.exe"), filepath.Join(dir, "stock.exe")
	run("<nil>", "go", "build", "-buildvcs=false", "-o", mine, ".")
	run("<nil>", "go", "build", "-buildvcs=false", "-o", stock, module+"/cmd/seiryoku")

	run(`"influence": [ 0, 0.25, 0.0625 ]`, mine, "show", "g.sgf", "--config", "mine.toml", "--json")
	run("stretched-2 predicts the final owner of 100.00%", mine, "run", "g.sgf", "--config", "mine.toml", "--out", "run")
	run("already holds this run", mine, "run", "g.sgf", "--config", "mine.toml", "--out", "run")
	run("stretch must be from 0.25 to 4, not 9", mine, "show", "g.sgf", "--config", "far.toml")
	run(`strech is not a key of family "stretched", which takes stretch`, mine, "show", "g.sgf", "--config", "typo.toml")
	run(`"best": { "stretch": 1.7 }`, mine, "tune", "tuned.sgf", "--config", "mine.toml", "--moves", "20", "--out", "tuned",
		"--sensitivity-games", "3", "--json")
	run("stretched-1.7 100.00", mine, "compare", "tuned", "--config", "tuned/best.toml", "--moves", "20", "--out", "compared")

	run(`not "stretched"`, stock, "run", "g.sgf", "--config", "mine.toml", "--out", "unused")
	run("report.html <nil>", stock, "report", "run")
	run("report.html <nil>", stock, "report", "tuned")
	run("Ownership was reused for 1 game", stock, "run", "g.sgf", "--ownership-from", "run", "--out", "warm")
}

package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
)

func TestTheReadmeShowsTheDemosRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("seiryoku", "demo", "--out", t.TempDir()).Output()
	_, rest, _ := strings.Cut(string(output), "\n\n")
	if table, _, _ := strings.Cut(rest, "\n\n"); err != nil || !strings.Contains(string(readme), "```text\n"+table+"\n```") {
		t.Errorf("README.md does not show:\n%s\n%v", table, err)
	}
}

func TestTheTerminalIsShort(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	games := runtest.WriteFolder(t, runtest.UntidyFiles())
	for command, ownRows := range map[string]int{"run": 0, "tune": 0, "compare": 3} {
		stdout, stderr, err := execute(command, games, "--out", t.TempDir())
		lines := strings.Split(strings.TrimSpace(stdout+stderr), "\n")
		if err != nil || len(lines) > 15+ownRows || !strings.Contains(lines[0], "counted") {
			t.Errorf("%s gave %v, and\n%s%s", command, err, stdout, stderr)
		}
		help, _, _ := execute(command, "--help")
		all, _, _ := execute(command, "--help-all")
		flags := regexp.MustCompile(`(?m)^ +(-\w, )?--\w`)
		if shown := len(flags.FindAllString(help, -1)); shown > 30 || len(flags.FindAllString(all, -1)) <= shown {
			t.Errorf("%s --help shows %d flags", command, shown)
		}
	}
}

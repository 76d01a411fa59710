package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTheReadmeShowsTheDemosRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("seiryoku", "demo", "--out", t.TempDir()).Output()
	if table, _, _ := strings.Cut(string(output), "\n\n"); err != nil || !strings.Contains(string(readme), "```text\n"+table+"\n```") {
		t.Errorf("README.md does not show:\n%s\n%v", table, err)
	}
}

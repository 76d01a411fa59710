package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Black owns the three left columns of a 6x4 board, with a dead White stone at the top left.
const oneGame = `(;SZ[6:4]KM[0.5]RE[B+0.5]AB[ca:cd][bb][ab]AW[da:dd][eb][fb][aa])`

func measure(t *testing.T, path, labels string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	line := `{"path":"` + path + `","ownership":[` + labels + `]}`
	for name, text := range map[string]string{"one.sgf": oneGame, "labels.jsonl": line} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	err := run(t.Context(), []string{"accuracy", "-labels", filepath.Join(dir, "labels.jsonl"), dir}, &out)
	return strings.Join(strings.Fields(out.String()), " "), err
}

func TestMeasures(t *testing.T) {
	const row = "99,99,99,-99,-99,-99"
	rest := strings.Repeat(","+row, 3)
	for labels, wants := range map[string][]string{
		row + rest: {
			"chain right 100.00% 1 of 1", "points right 100.00% 24 of 24", "exact 100.00%", "2 points 100.00%",
			"over 10 0.00% 0 of 1", "no doubtful points 0.00% 0 of 1",
		},
		"-99,0,99,-99,-99,-99" + rest: {"chain right 0.00% 0 of 1", "points right 95.65% 22 of 23"},
	} {
		got, err := measure(t, "one.sgf", labels)
		for _, want := range wants {
			if err != nil || !strings.Contains(got, want) {
				t.Errorf("labels %s: got %q, %v; want %q", labels, got, err, want)
			}
		}
	}
}

func TestMissingGameIsAnError(t *testing.T) {
	if _, err := measure(t, "other.sgf", "0"); err == nil || !strings.Contains(err.Error(), "other.sgf") {
		t.Errorf("got %v, want an error that names the game", err)
	}
}

package engine

import (
	"slices"
	"testing"
)

func TestSplitWords(t *testing.T) {
	got, err := splitWords(`"C:\My Go\go.exe"  --name='it"s' "" $HOME;x`)
	if want := []string{`C:\My Go\go.exe`, `--name=it"s`, "", "$HOME;x"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestKomiStaysWithinKataGosLimits(t *testing.T) {
	for komi, want := range map[float64]float64{6.5: 6.5, 2.7: 2.5, 999: 150, -400: -150} {
		if got := (Position{Komi: komi}).komi(); got != want {
			t.Errorf("komi %v became %v", komi, got)
		}
	}
}

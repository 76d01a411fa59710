package pipeline_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// enterVersion3 works in a copy of what .ci/fixtures stored of release 0.3.0.
func enterVersion3(t *testing.T) { t.Chdir(CopyOf(t, "testdata/v3")) }

func optionsOf(input, out string, keys ...any) pipeline.Options {
	options := pipeline.Options{Paths: []string{input}, Out: out, Config: configs.Default()}
	Set(&options.Config, keys...)
	return options
}

func TestVersion3FoldersOpenWholeAndAreRecognised(t *testing.T) {
	enterVersion3(t)
	for out, want := range map[string]struct {
		tables  int
		finding string
	}{
		"finished": {17, "2 counted 9x9 games"}, "arrow": {17, "2 counted 9x9 games"}, "resigned": {17, "2 counted 9x9 games"},
		"groups": {7, "The best exponent is 2.48"}, "shape": {7, "kernel-c744ad"}, "joint": {7, "and the best radius is"},
		"comparison": {6, "a list of 3 games"}, "function": {6, "highest accuracy"},
	} {
		d, before := Must(pipeline.Document(out)), Must(os.ReadFile(out+"/manifest.json"))
		Must(0, d.Write(t.Context()))
		if tables := Rows(t, out); len(tables) != want.tables || !strings.Contains(d.Finding, want.finding) || len(d.Figures) == 0 {
			t.Errorf("%s has %d tables and %d figures, and says %q", out, len(tables), len(d.Figures), d.Finding)
		}
		if out != "function" && out != "resigned" { // No command can repeat those.
			again := pipeline.Options{Paths: d.Inputs.Paths, Out: out, Config: d.Config}
			if !Must(pipeline.Do(t.Context(), d.Command, again)).AlreadyDone {
				t.Errorf("%s was not recognised", out)
			}
		}
		if !bytes.Equal(before, Must(os.ReadFile(out+"/manifest.json"))) {
			t.Errorf("the manifest of %s was changed", out)
		}
	}
	if players := Must(folder.Open("groups")).Manifest.Config.Filter.Players; !slices.Equal(players, []string{"Ann", "Bo"}) {
		t.Errorf("the players are %q", players)
	}
}

func TestVersion3UnfinishedPlansStartAgain(t *testing.T) {
	enterVersion3(t)
	for out, notice := range map[string]string{"unfinished": "starts again", "unfinished-resigned": "taken for play_out"} {
		fresh := pipeline.Options{Paths: []string{"games"}, Out: "fresh-" + out, Config: Must(folder.Open(out)).Manifest.Config}
		var told pipeline.Options
		notices := noticesOf(&told)
		for shard := range 2 {
			Must(pipeline.RunShard(t.Context(), out, shard, told.Runtime))
		}
		Must(pipeline.Merge(t.Context(), out, told.Runtime))
		SameRun(t, out, RunTo(t, fresh))
		if playedOut := CountsOf(out).JudgedByCohort[folder.PlayedOut]; !strings.Contains(notices(), notice) || (playedOut == 2) != (out != "unfinished") {
			t.Errorf("%s played %d games out, and said %q", out, playedOut, notices())
		}
	}
}

func TestNoNewJobUsesTheSettledPointsOfResignedGames(t *testing.T) {
	enterVersion3(t)
	if doubts := fmt.Sprint(Must(pipeline.Document("resigned")).Caveats()); !strings.Contains(doubts, "settled points") {
		t.Errorf("the folder's own report says %q", doubts)
	}
	_, err := pipeline.Run(t.Context(), optionsOf("games", "resigned", "exponents", []float64{2.4}, "maps_every", 0))
	WantError(t, err, "include_resigned was true")
	for playOut, want := range map[bool]map[string]int64{false: {"counted": 2}, true: {"counted": 2, "played_out": 2}} {
		for _, command := range []string{"run", "compare"} {
			options := optionsOf("resigned", t.TempDir(), "ownership.play_out", playOut)
			Must(pipeline.Do(t.Context(), command, options))
			if got := CountsOf(options.Out).JudgedByCohort; !maps.Equal(got, want) {
				t.Errorf("%s with play_out %v judged %v", command, playOut, got)
			}
		}
	}
}

func TestGamesSayWhichVersionJudgedThem(t *testing.T) {
	enterVersion3(t)
	options := OptionsFor(t, "arrow", WriteFolder(t, numberedGames(20, 21)))
	var versions []int32
	for _, g := range RowsOf(RunTo(t, options), folder.Games) {
		if g.OwnershipVersion.Valid {
			versions = append(versions, g.OwnershipVersion.Value)
		}
	}
	if want := []int32{2, 2, ownership.Version}; !slices.Equal(versions, want) {
		t.Errorf("the versions are %v, want %v", versions, want)
	}
}

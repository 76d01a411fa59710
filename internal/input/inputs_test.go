package input_test

import (
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestCopiesThatDifferInTheirClosingPassesAreDuplicates(t *testing.T) {
	t.Parallel()
	files := map[string]string{"a.sgf": SmallGame(1, "RE[B+R]", 0), "b.sgf": SmallGame(1, "RE[B+1]", 1), "c.sgf": SmallGame(1, "", 2)}
	options := OptionsFor(t, WriteFolder(t, files))
	options.Config.Ownership.PlayOut = true
	games := RowsOf(RunTo(t, options), folder.Games)
	if !games[0].IsDuplicate || games[1].IsDuplicate || !games[2].IsDuplicate || games[0].Fingerprint == games[1].Fingerprint {
		t.Errorf("the first counted copy must count, and keep its fingerprint: %+v", games)
	}
}

func TestAnInputWithNoRecordIsNamed(t *testing.T) {
	t.Parallel()
	notes := map[string]string{"games.txt": "Tygem's lines"}
	stored, archive := WriteFolder(t, notes), WriteArchive(t, notes)
	games := WriteFolder(t, map[string]string{"a.sgf": SmallGame(1, "", 2), "b.sgf": SmallGame(2, "", 2)})
	options := OptionsFor(t, stored, games, archive, games, stored)
	Must(0, pipeline.Plan(t.Context(), options, 6))
	for shard := range 6 {
		Must(pipeline.RunShard(t.Context(), options.Out, shard, pipeline.Runtime{}))
	}
	Must(pipeline.Merge(t.Context(), options.Out, pipeline.Runtime{}))
	if got, want := CountsOf(options.Out).EmptyInputs, []string{stored, archive, stored}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

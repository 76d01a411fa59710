package sample_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func TestThePlayerFilterTakesWholeWords(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for i, root := range []string{"PB[Li He]PW[Cho U]", "PB[He Li]PW[Cho Chikun]", "PW[LI,  He]", "PB[Li Heng]", ""} {
		files[string(rune('a'+i))+".sgf"] = gametest.SGF(DemoGames()[i], root+"RE[B+1]")
	}
	in := WriteFolder(t, files)
	whole := RunTo(t, OptionsFor(t, in))
	for player, want := range map[string]map[string]int64{
		" li he": {"Li He": 1, "LI,  He": 1}, "CHO": {"Cho U": 1, "Cho Chikun": 1}, "Ｃｈｏ U": {"Cho U": 1},
	} {
		filtered, tuning := OptionsFor(t, in), QuickTuning(t, whole)
		Set(&filtered.Config, "filter.player", player)
		Set(&tuning.Config, "filter.player", player)
		Must(pipeline.Tune(t.Context(), tuning))
		counts := CountsOf(RunTo(t, filtered))
		if !reflect.DeepEqual(counts.GamesByPlayer, want) || counts.Filtered != int64(5-len(want)) ||
			TuningOf(tuning.Out).Games != len(want) {
			t.Errorf("%q took %v, and %d games of the stored run", player, counts.GamesByPlayer, TuningOf(tuning.Out).Games)
		}
	}
}

func TestFilters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := WriteFolder(t, UntidyFiles())
	all := RowsOf(RunTo(t, OptionsFor(t, in)), folder.Games)
	list := filepath.Join(WriteFolder(t, map[string]string{"list.csv": "\ufeff,Fingerprint\r\n7,\"" + all[2].Fingerprint + "\"\r\n"}), "list.csv")
	for name, c := range map[string]struct {
		filter configs.Filter
		files  []int64
	}{
		"years":    {configs.Filter{Years: "1850:1990"}, []int64{0, 1}},
		"board":    {configs.Filter{Board: "9"}, []int64{5, 6}},
		"handicap": {configs.Filter{Handicap: "2:"}, []int64{4}},
		"list":     {configs.Filter{Games: list}, []int64{2, 7, 8}},
		"a sample of all takes the copy that counts": {configs.Filter{Sample: 99, Board: "19x19"}, []int64{1, 2, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			options := OptionsFor(t, in)
			options.Config.Filter = c.filter
			var files []int64
			for _, g := range RowsOf(RunTo(t, options), folder.Games) {
				files = append(files, g.GameID>>20)
			}
			if counts := CountsOf(options.Out); !slices.Equal(files, c.files) || counts.Games+counts.Filtered+counts.Rejected != 11 {
				t.Errorf("took files %v, want %v; counts %+v", files, c.files, counts)
			}
		})
	}
	samples := map[int64]bool{}
	for seed := range int64(4) {
		options := OptionsFor(t, in)
		options.Config.Seed, options.Config.Filter.Sample = seed, 2
		games := RowsOf(RunTo(t, options), folder.Games)
		if samples[games[0].GameID+games[1].GameID<<8] = true; len(games) != 2 {
			t.Errorf("a sample of 2 has %d games", len(games))
		}
	}
	if len(samples) == 1 {
		t.Error("the seed does not change the sample")
	}
}

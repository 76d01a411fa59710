package demo

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

func TestGamesAreDistinctPlayableAndLabelled(t *testing.T) {
	names, _ := fs.Glob(Games(), "*.sgf")
	endings, seen := map[game.Ending]int{}, map[game.Fingerprint]bool{}
	for _, name := range names {
		data, _ := fs.ReadFile(Games(), name)
		for g, err := range sgfio.Games(data) {
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if err := new(game.Replay).Load(g); err != nil || seen[g.Fingerprint()] || g.Size.String() != "19x19" ||
				len(g.BlackMarks)+len(g.WhiteMarks)+len(g.Warnings) > 0 || !strings.Contains(g.Event, "engine-played") {
				t.Errorf("%s: %v, %+v", name, err, g)
			}
			seen[g.Fingerprint()] = true
			endings[g.Result.Ending]++
		}
	}
	if endings[game.EndingScore] < 45 || endings[game.EndingResign] == 0 || len(endings) != 2 {
		t.Errorf("endings: %v", endings)
	}
}

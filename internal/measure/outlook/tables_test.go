package outlook_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	. "github.com/seiryoku-go/seiryoku/internal/runtest"
)

func TestTheOutlookTablesFollowFromTheMaps(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := map[string]string{}
	for i, g := range DemoGames()[:36] { // Ann has Black in two games of three.
		players := []string{"PB[Ann]PW[Bo]", "PB[Ann]PW[Bo]", "PB[Bo]PW[Ann]"}[i%3]
		result := []string{"RE[B+1]", "RE[B+1]", "RE[B+1]", "RE[W+R]"}[i%4]
		files[fmt.Sprint(10+i, ".sgf")] = gametest.SGF(g, fmt.Sprintf("%s%sDT[%d]", players, result, 2019+i%2))
	}
	files["98-copy.sgf"] = files["10.sgf"]
	handicapped := *DemoGames()[40]
	handicapped.Moves = handicapped.Moves[1:]
	files["99-white-first.sgf"] = gametest.SGF(&handicapped, "PB[Ann]PW[Bo]RE[W+R]")
	options := WithAllMeasures(t, WriteFolder(t, files))
	options.Config.Models, options.Config.MapsEvery = []influence.Spec{{Family: "chance"}}, 1
	options.Config.Exponents = nil
	dir := RunTo(t, options)

	games := map[int64]folder.Game{}
	for _, g := range RowsOf(dir, folder.Games) {
		games[g.GameID] = g
	}
	rows, maps := RowsOf(dir, outlook.Outlooks), MapsOf(dir, "19")
	if len(rows) != len(maps) || int64(len(rows)) != CountsOf(dir).Moves {
		t.Fatalf("%d rows for %d maps", len(rows), len(maps))
	}
	var moyoAt100 []float64
	var claimed, kept float64
	moyoAt50 := map[string][2][]float64{}
	for i, m := range maps {
		g, want := games[m.GameID], outlook.Outlook{GameID: m.GameID, Move: m.Move}
		for p, value := range m.Influence {
			switch black := (1 + float64(value)) / 2; {
			case m.Stones[p] != 0:
			case black >= 0.85:
				want.BlackSecure++
			case black <= 0.15:
				want.WhiteSecure++
			case black >= 0.6 || black <= 0.4:
				if value > 0 {
					want.BlackMoyo++
				} else {
					want.WhiteMoyo++
				}
				if m.Move == 100 && !g.IsDuplicate && g.Cohort == folder.Counted {
					claimed++
					kept += math.Max(0, math.Copysign(1, float64(value))*float64(g.Ownership[p]))
				}
			}
		}
		if rows[i] != want {
			t.Fatalf("%+v, want %+v", rows[i], want)
		}
		if m.Move == 100 && !g.IsDuplicate {
			moyoAt100 = append(moyoAt100, float64(want.BlackMoyo), float64(want.WhiteMoyo))
		}
		if m.Move != 50 || strings.Contains(g.Source, "-first") || g.IsDuplicate {
			continue
		}
		era := map[int32]string{2019: "2000-2019", 2020: "2020 on"}[g.Year.Value]
		for color, moyo := range []int32{want.BlackMoyo, want.WhiteMoyo} {
			for _, name := range []string{"all", era, []string{g.BlackPlayer, g.WhitePlayer}[color]} {
				values := moyoAt50[name]
				values[color] = append(values[color], float64(moyo))
				moyoAt50[name] = values
			}
		}
	}

	byMove := RowsOf(dir, outlook.OutlookByMoves)
	row := byMove[slices.IndexFunc(byMove, func(r outlook.OutlookByMove) bool { return r.Move == 100 && r.Zone == "moyo" })]
	if row.Games != 37 || math.Abs(row.Points-stat.Mean(moyoAt100, nil)) > 1e-9 || math.Abs(row.Kept.Value-kept/claimed) > 1e-9 {
		t.Errorf("%+v, want %v points, of which %v are kept", row, stat.Mean(moyoAt100, nil), kept/claimed)
	}
	styles := RowsOf(dir, outlook.Styles)
	if len(styles) != 5 {
		t.Errorf("styles: %+v", styles)
	}
	for _, s := range styles {
		black, white := moyoAt50[s.Name][0], moyoAt50[s.Name][1]
		want := (stat.Mean(black, nil) + stat.Mean(white, nil)) / 2
		if int(s.BlackGames) != len(black) || int(s.WhiteGames) != len(white) || s.Move != 50 ||
			math.Abs(s.Moyo-want) > 1e-9 || s.MoyoLow.Valid && !(s.MoyoLow.Value < want && want < s.MoyoHigh.Value) {
			t.Errorf("%+v, want %v from %d and %d games", s, want, len(black), len(white))
		}
	}
	page := string(Must(os.ReadFile(filepath.Join(dir, "report.html"))))
	for _, title := range []string{"How moyo turns into territory", "the most and the least moyo", "Moyo by era", "Ann"} {
		if !strings.Contains(page, title) {
			t.Errorf("the report lacks %q", title)
		}
	}
}

func TestTheOutlookNeedsNoOwnership(t *testing.T) {
	t.Parallel()
	g := gametest.Random(1, board.Size{Width: 9, Height: 9}, 25)
	dir := RunTo(t, WithAllMeasures(t, WriteFolder(t, map[string]string{"g.sgf": gametest.SGF(g, "RE[W+R]")})))
	byMove := RowsOf(dir, outlook.OutlookByMoves)
	if len(RowsOf(dir, outlook.Outlooks)) != 25 || len(byMove) != 4 || byMove[0].Kept.Valid {
		t.Errorf("outlook_by_move: %+v", byMove)
	}
}

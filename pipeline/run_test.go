package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

func TestEveryGameIsAccountedFor(t *testing.T) {
	t.Parallel()
	in := writeFolder(t, untidyFiles())
	out := runTo(t, optionsFor(t, in))
	type fate struct {
		id        int64
		source    string
		duplicate bool
		cohort    string
	}
	var got []fate
	for _, g := range rowsOf(out, folder.Games) {
		got = append(got, fate{g.GameID, strings.TrimPrefix(g.Source, filepath.ToSlash(in)), g.IsDuplicate, g.Cohort})
	}
	want := []fate{
		{0, "/a/0-resigned-copy.sgf", true, ""}, // A copy with ownership counts before an earlier one without.
		{1 << 20, "/a/1.sgf", false, "counted"}, {2 << 20, "/a/2.sgf", false, "counted"},
		{4 << 20, "/b/many.sgf", false, "counted"}, {4<<20 | 2, "/b/many.sgf", false, "counted"},
		{5 << 20, "/b/no-moves.sgf", false, ""}, {6 << 20, "/b/setup.sgf", false, "counted"},
		{7 << 20, "/c/other-komi.sgf", true, "counted"}, {8 << 20, "/c/turned.sgf", true, "counted"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("games:\n%v\nwant\n%v", got, want)
	}
	rejects := rowsOf(out, folder.Rejects)
	if len(rejects) != 2 || rejects[0].Reason != "not_sgf" || rejects[1].GameIndex != 1 || rejects[1].Reason != "occupied_point" || !strings.Contains(rejects[1].Message, "move 2") {
		t.Errorf("rejects: %+v", rejects)
	}
	if c := countsOf(out); c.Files != 9 || c.SkippedFiles != 2 || c.Games != 9 || c.Rejected != 2 || c.Duplicates != 3 || c.Judged != 5 {
		t.Errorf("counts: %+v", c)
	}
}

// TestCountsFollowTheDefinitions is the plain twin of all the counting: it
// recomputes every count from the stored maps, a point at a time.
func TestCountsFollowTheDefinitions(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	options.Config.MapsEvery = 1
	out := runTo(t, options)
	games := map[int64]folder.Game{}
	for _, g := range rowsOf(out, folder.Games) {
		games[g.GameID] = g
	}
	scores, breakdown, pooled := map[folder.Score]bool{}, map[folder.Breakdown]folder.Breakdown{}, map[folder.Summary]folder.Accuracy{}
	for size := range countsOf(out).GamesByBoard {
		for _, m := range mapsOf(out, size) {
			g := games[m.GameID]
			score := folder.Score{GameID: m.GameID, Move: m.Move, ModelID: m.ModelID}
			phase, scaled := "endgame", float64(m.Move)*361/float64(len(m.Stones))
			if scaled <= 50 {
				phase = "opening"
			} else if scaled <= 150 {
				phase = "middle"
			}
			for p, value := range m.Influence {
				if m.Stones[p] != board.Empty {
					continue
				}
				score.BlackPoints, score.WhitePoints = score.BlackPoints+one(value > 0), score.WhitePoints+one(value < 0)
				if g.Ownership == nil || g.Ownership[p] == 0 {
					continue
				}
				hit, miss := one(value*float32(g.Ownership[p]) > 0), one(value*float32(g.Ownership[p]) < 0)
				territory := one(g.FinalStones[p] == board.Empty || slices.Contains(g.DeadStones, board.Point(p)))
				score.Judged, score.Hits, score.Misses = score.Judged+1, score.Hits+hit, score.Misses+miss
				key := folder.Breakdown{GameID: m.GameID, ModelID: m.ModelID, Phase: phase, Line: int32(g.Size().Line(board.Point(p)))}
				b := breakdown[key]
				b.Judged, b.Hits, b.Misses = b.Judged+1, b.Hits+hit, b.Misses+miss
				b.TerritoryJudged, b.TerritoryHits, b.TerritoryMisses = b.TerritoryJudged+territory, b.TerritoryHits+territory*hit, b.TerritoryMisses+territory*miss
				breakdown[key] = b
				for _, target := range []string{"area", "territory"}[:one(!g.IsDuplicate)*(1+territory)] {
					for _, phase := range []string{phase, "all"} {
						key := folder.Summary{Subject: folder.Subject{ModelID: m.ModelID, Board: size, Cohort: "counted"}, Target: target, Phase: phase}
						a := pooled[key]
						pooled[key] = folder.Accuracy{Judged: a.Judged + 1, Hits: a.Hits + int64(hit), Misses: a.Misses + int64(miss)}
					}
				}
			}
			scores[score] = true
		}
	}
	stored := rowsOf(out, folder.Scores)
	if len(stored) != len(scores) || int64(len(stored)) != 3*countsOf(out).Moves || slices.ContainsFunc(stored, func(s folder.Score) bool { return !scores[s] }) {
		t.Error("scores differ from the counts of the stored maps")
	}
	for _, b := range rowsOf(out, folder.Breakdowns) {
		key := folder.Breakdown{GameID: b.GameID, ModelID: b.ModelID, Phase: b.Phase, Line: b.Line}
		if b.GameID, b.ModelID, b.Phase, b.Line = 0, 0, "", 0; b != breakdown[key] {
			t.Errorf("breakdown %+v is %+v, want %+v", key, b, breakdown[key])
		}
		delete(breakdown, key)
	}
	all := map[folder.Subject]folder.Accuracy{}
	for _, s := range rowsOf(out, folder.Summaries) {
		key := folder.Summary{Subject: s.Subject, Target: s.Target, Phase: s.Phase}
		want := pooled[key]
		zeros := want.Judged - want.Hits - want.Misses
		want.Accuracy = table.Maybe((float64(want.Hits)+float64(zeros)/2)/float64(want.Judged), want.Judged > 0)
		if s.Accuracy != want || s.Low.Value > want.Accuracy.Value || s.High.Value < want.Accuracy.Value {
			t.Errorf("summary %+v, want %+v", s, want)
		}
		if delete(pooled, key); s.Target == "area" && s.Phase == "all" {
			all[s.Subject] = folder.Accuracy{Judged: 2 * s.Judged, Hits: 2 * s.Hits, Misses: 2 * s.Misses}
		}
	}
	subtract := func(group folder.Subject, a folder.Accuracy) {
		all[group] = folder.Accuracy{Judged: all[group].Judged - a.Judged, Hits: all[group].Hits - a.Hits, Misses: all[group].Misses - a.Misses}
	}
	for _, row := range rowsOf(out, folder.ByMoves) {
		subtract(row.Subject, row.Accuracy)
	}
	for _, row := range rowsOf(out, folder.ByLines) {
		subtract(row.Subject, row.Accuracy)
	}
	for group, left := range all {
		if left != (folder.Accuracy{}) {
			t.Errorf("by_move and by_line of %v do not add up to summary", group)
		}
	}
	if len(breakdown)+len(pooled) > 0 {
		t.Errorf("%d rows of breakdown and %d of summary are missing", len(breakdown), len(pooled))
	}
}

func one(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func TestMovesAndClassesAroundSetup(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;SZ[9];B[aa];W[];W[ba];W[ab];AE[ba][ab]AB[ee];W[ef])"}))
	options.Config.Exponents = []float64{2}
	out := runTo(t, options)
	moves := rowsOf(out, folder.Moves)
	if pass, capture := moves[1], moves[3]; pass.X.Valid || pass.Y.Valid || capture != (folder.Move{Move: 4, Color: board.White, X: table.Some[int32](0), Y: table.Some[int32](1), Captures: 1}) {
		t.Errorf("moves: %+v", moves)
	}
	classes := rowsOf(out, folder.MoveClasses)
	if first, pass := classes[0], classes[1]; first.MoveClass != "open" || first.OpenPoints != 81 || pass.MoveClass != "pass" || pass.InfluenceBefore.Valid {
		t.Errorf("classes: %+v", classes)
	}
	// Only the stone that was set up just before the last move is on the board.
	if last := classes[4]; last.MoveClass != "invasion" || last.InvasionPoints != 80 || math.Abs(last.InfluenceBefore.Value-1) > 1e-6 {
		t.Errorf("the last move's class: %+v", last)
	}
}

func TestRowsDoNotDependOnHowTheWorkIsDone(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := writeFolder(t, untidyFiles())
	want := runTo(t, optionsFor(t, in))
	for name, change := range map[string]func(*Options){
		"one worker":                func(o *Options) { o.Workers = 1 },
		"many workers on one chunk": func(o *Options) { o.Workers, o.Config.ChunkFiles = 7, 1000 },
		"a chunk for each file":     func(o *Options) { o.Config.ChunkFiles = 1 },
		"arrow":                     func(o *Options) { o.Config.Format = "arrow" },
	} {
		t.Run(name, func(t *testing.T) {
			options := optionsFor(t, in)
			change(&options)
			sameRun(t, runTo(t, options), want)
		})
	}
}

func TestOwnershipIsReusedOnlyWhereItFits(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	files := untidyFiles()
	in := writeFolder(t, files)
	earlier := runTo(t, optionsFor(t, writeFolder(t, map[string]string{"elsewhere.sgf": files["a/2.sgf"] + files["b/setup.sgf"]})))
	for name, c := range map[string]struct {
		change func(*configs.Config)
		reused int64
	}{
		"the game, its copy with other komi and the marked game, but not the turned copy": {func(*configs.Config) {}, 3},
		"with resigned games too":                   {func(c *configs.Config) { c.Ownership.IncludeResigned = true }, 3},
		"the default number of playouts, spelt out": {func(c *configs.Config) { c.Ownership.Playouts = 128 }, 3},
		"another seed":                              {func(c *configs.Config) { c.Seed++ }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			cold, warm := optionsFor(t, in), optionsFor(t, in)
			c.change(&cold.Config)
			warm.Config, warm.OwnershipFrom = cold.Config, earlier
			if sameRun(t, runTo(t, warm), runTo(t, cold)); countsOf(warm.Out).OwnershipReused != c.reused {
				t.Errorf("reused %d, want %d", countsOf(warm.Out).OwnershipReused, c.reused)
			}
		})
	}
}

func TestFilters(t *testing.T) {
	gametest.Slow(t)
	t.Parallel()
	in := writeFolder(t, untidyFiles())
	all := rowsOf(runTo(t, optionsFor(t, in)), folder.Games)
	list := filepath.Join(writeFolder(t, map[string]string{"list.csv": "\ufeff,Fingerprint\r\n7,\"" + all[2].Fingerprint + "\"\r\n"}), "list.csv")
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
			options := optionsFor(t, in)
			options.Config.Filter = c.filter
			var files []int64
			for _, g := range rowsOf(runTo(t, options), folder.Games) {
				files = append(files, g.GameID>>20)
			}
			if counts := countsOf(options.Out); !slices.Equal(files, c.files) || counts.Games+counts.Filtered+counts.Rejected != 11 {
				t.Errorf("took files %v, want %v; counts %+v", files, c.files, counts)
			}
		})
	}
	samples := map[int64]bool{}
	for seed := range int64(4) {
		options := optionsFor(t, in)
		options.Config.Seed, options.Config.Filter.Sample = seed, 2
		games := rowsOf(runTo(t, options), folder.Games)
		if samples[games[0].GameID+games[1].GameID<<8] = true; len(games) != 2 {
			t.Errorf("a sample of 2 has %d games", len(games))
		}
	}
	if len(samples) == 1 {
		t.Error("the seed does not change the sample")
	}
}

func TestNoGameStillGivesEveryTable(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"bad.sgf": "junk"}))
	if result, err := Run(ctx, options); !errors.Is(err, ErrNoGames) || result.Rejected != 1 {
		t.Fatal(result, err)
	}
	if tables := runtest.Rows(t, options.Out); len(tables) != 17 {
		t.Errorf("%d tables have a file, want 17", len(tables))
	}
}

func TestAFaultyModelCostsOneGame(t *testing.T) {
	if _, err := (influence.Spec{Family: "faulty"}).Resolve(); err != nil {
		influence.Register(influence.Family{Name: "faulty", New: func(influence.Spec) (influence.Model, error) {
			return influence.Func(func(_ board.Size, stones []board.Color, _ []float32) {
				if stones[0] != board.Empty {
					panic("a bug")
				}
			}), nil
		}})
	}
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;B[cc])(;B[dd];W[aa])(;B[ee])"}))
	options.Config.Models, options.Config.MapsEvery = []influence.Spec{{Family: "faulty"}}, 1
	out := runTo(t, options)
	rejects := rowsOf(out, folder.Rejects)
	if len(rejects) != 1 || rejects[0].Reason != "internal_error" || len(rowsOf(out, folder.Scores)) != 8 || len(mapsOf(out, "19x19")) != 8 {
		t.Errorf("the faulty game left rows behind, or took others along: %+v", rejects)
	}
}

func TestOutputInsideTheInputs(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, untidyFiles()))
	want := countsOf(runTo(t, options))
	options.Out = filepath.Join(options.Paths[0], "a", "out")
	runTo(t, options)
	must(0, os.WriteFile(filepath.Join(options.Paths[0], "run.log"), nil, 0o644))
	if again := must(Run(ctx, options)); !again.AlreadyDone || !reflect.DeepEqual(countsOf(options.Out), want) {
		t.Errorf("the run read its own output: %+v", countsOf(options.Out))
	}
}

func TestOnlyTheDemoIsCalledOne(t *testing.T) {
	t.Parallel()
	for fsys, isDemo := range map[fs.FS]bool{demo.Games(): true, os.DirFS(writeFolder(t, untidyFiles())): false} {
		options := optionsFor(t, "demo")
		options.FS, options.Config.Filter.Sample = fsys, 2
		page := must(os.ReadFile(filepath.Join(runTo(t, options), folder.ReportFile)))
		command := must(folder.Open(options.Out)).Manifest.Command
		if strings.Contains(string(page), "engine-played") != isDemo || (command == "demo") != isDemo {
			t.Errorf("the demo: %v; the command is %s", isDemo, command)
		}
	}
}

// turnTaker gives every point to the side to move, counts how often it is closed, and fails on a komi of 13.
type turnTaker struct {
	influence.SituatedFunc
	closed *atomic.Int64
}

func (m turnTaker) Close() error { m.closed.Add(1); return nil }

var turnTakersBuilt, turnTakersClosed atomic.Int64

func init() {
	compute := func(_ context.Context, _ board.Size, _ []board.Color, s influence.Situation, values []float32) error {
		if values[0] = float32(s.ToMove) * float32(s.Komi); s.Komi == 13 {
			return errors.New("bad luck")
		}
		return nil
	}
	influence.Register(influence.Family{Name: "turn", New: func(influence.Spec) (influence.Model, error) {
		turnTakersBuilt.Add(1)
		return turnTaker{compute, &turnTakersClosed}, nil
	}})
}

func TestAModelMaySeeTheTurnFailAndBeClosed(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;SZ[9]KM[5];B[cc];B[dd];W[];B[ee])"}))
	options.Config.Exponents, options.Config.Models, options.Config.MapsEvery = nil, []influence.Spec{{Family: "turn"}}, 1
	var got []float32
	for _, m := range mapsOf(runTo(t, options), "9x9") {
		got = append(got, m.Influence[0])
	}
	if !slices.Equal(got, []float32{5, -5, 5, -5}) {
		t.Errorf("the model saw %v", got)
	}
	options.Paths, options.Overwrite = []string{writeFolder(t, map[string]string{"g.sgf": "(;KM[13];B[cc])"})}, true
	_, err := Run(ctx, options)
	wantError(t, err, "g.sgf: model turn: after move 1: bad luck")
	if turnTakersClosed.Load() != turnTakersBuilt.Load() {
		t.Errorf("%d models were built, and %d closed", turnTakersBuilt.Load(), turnTakersClosed.Load())
	}
}

func TestEveryKindOfVerdictSurvivesReuse(t *testing.T) {
	t.Parallel()
	files := untidyFiles()
	cut := *demoGames()[0]
	cut.Moves = cut.Moves[:40]
	files["cut.sgf"] = gametest.SGF(&cut, "RE[B+1]")
	cold := optionsFor(t, writeFolder(t, files))
	cold.Config.Ownership.IncludeResigned = true
	warm := cold
	warm.Out, warm.OwnershipFrom = t.TempDir(), runTo(t, cold)
	sameRun(t, runTo(t, warm), cold.Out)
	if c := countsOf(warm.Out); c.OwnershipReused != c.Games || c.WarningsByCode["stops_early"] == 0 {
		t.Errorf("some games were judged again: %+v", c)
	}
}

func TestTheEncodingOfTheConfigIsUsedOrRefused(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, writeFolder(t, map[string]string{"g.sgf": "(;PB[\xe9\xd7\xc1\xce];B[cc])"}))
	options.Config.Encoding = "koi8-r"
	if g := rowsOf(runTo(t, options), folder.Games)[0]; g.BlackPlayer != "Иван" {
		t.Errorf("got %q", g.BlackPlayer)
	}
	options.Config.Encoding = "klingon"
	_, err := Run(ctx, options)
	wantError(t, err, "klingon")
}

func TestStaggeredPositionsHaveBothSidesToMove(t *testing.T) {
	t.Parallel()
	for _, stagger := range []bool{false, true} {
		options := optionsFor(t, writeFolder(t, map[string]string{"small.sgf": smallGames(60)}))
		options.Config.Stagger, options.Config.MapsEvery = stagger, 10
		out := runTo(t, options)
		black, positions, previous := 0, rowsOf(out, folder.Positions), folder.Position{GameID: -1}
		maps := slices.DeleteFunc(mapsOf(out, "7x7"), func(m folder.Map) bool { return m.ModelID != 0 })
		for i, p := range positions {
			first := p.GameID != previous.GameID
			if p.ToMove != board.Color(1-2*(p.Move%2)) || first && p.Move > 10 || !first && p.Move != previous.Move+10 ||
				maps[i].Move != p.Move || maps[i].ToMove != p.ToMove {
				t.Fatalf("%+v follows %+v", p, previous)
			}
			black, previous = black+int(one(p.ToMove == board.Black)), p
		}
		if share := float64(black) / float64(len(positions)); stagger && !near(share, 0.5, 0.15) || !stagger && share != 1 {
			t.Errorf("staggered %v: Black is to move in %v of the positions", stagger, share)
		}
	}
}

package ownership

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// raceFrame has a black ring and a white one, each inside a living wall. 1 is in Black's eye, 2 is in White's,
// s may be a shared liberty, and 3 and 4 may be liberties outside.
const raceFrame = `
	OX111X.O22OX...
	OX111XsO22OX...
	OXXXXXXOOOOX...
	O33OOOOXX44X...
	OOOO..OXXXXX...
	......OX.......
	......OX.......
	......OX.......
	......OX.......`

func randomRace(random *rand.Rand) string {
	choices := map[rune]string{'1': "..OOOOXX", '2': "...XXXOO", 's': ".OO", '3': "..OOOOOO", '4': "..XXXX"}
	return strings.Map(func(symbol rune) rune {
		if from, varies := choices[symbol]; varies {
			return rune(from[random.IntN(len(from))])
		}
		return symbol
	}, raceFrame)
}

// plainSearch is the plain twin of the eye table and of fights: it tries every move in an area, on a real board.
type plainSearch struct {
	area []spot
	// The attacker wins by capturing the target. It loses if its own chain, which may be nowhere, goes first.
	target, own spot
	attacker    shade
	known       map[string]bool
}

func captures(g *grid, area []spot, target, own spot, first shade) bool {
	s := plainSearch{area, target, own, g.at(target).opponent(), map[string]bool{}}
	return s.wins(g, first, false)
}

func (s *plainSearch) wins(g *grid, player shade, passed bool) bool {
	if g.at(s.target) == vacant || g.at(s.own) == vacant {
		return g.at(s.target) == vacant
	}
	key := []byte{byte(player), byte(oneIf(passed)), byte(g.ko)}
	for _, p := range s.area {
		key = append(key, byte(g.at(p)))
	}
	wins, known := s.known[string(key)]
	if !known {
		s.known[string(key)] = false // A cycle captures nothing.
		wins = s.tryMoves(g, player, passed)
		s.known[string(key)] = wins
	}
	return wins
}

func (s *plainSearch) tryMoves(g *grid, player shade, passed bool) bool {
	attacking, next := player == s.attacker, new(grid)
	for _, move := range s.area {
		if g.legal(player, move) {
			next.copyFrom(g)
			next.play(player, move, nil)
			if s.wins(next, player.opponent(), false) == attacking {
				return attacking
			}
		}
	}
	next.copyFrom(g)
	next.ko = nowhere
	return !passed && s.wins(next, player.opponent(), true)
}

// solveRace gives the player whose ring dies, or vacant. It is not ok if that depends on who moves first.
func solveRace(diagram string) (loser shade, ok bool) {
	record := finished(diagram)
	var g grid
	g.load(record.Size, gametest.Replay(record).Final())
	var area []spot
	for p := g.first; p < g.end; p++ {
		if g.head(p) == p && g.libertiesOf(p) == 0 {
			return vacant, false
		}
		if x, y := g.xy(p - g.first); x <= 10 && y <= 3 && g.at(p) != border && g.chainSize(p) <= largestDeadShape {
			area = append(area, p)
		}
	}
	rings := [border]spot{black: g.first + 1, white: g.first + 7}
	for player := black; player <= white; player++ {
		dies := captures(&g, area, rings[player], rings[player.opponent()], player)
		if dies != captures(&g, area, rings[player], rings[player.opponent()], player.opponent()) {
			return vacant, false
		}
		if dies {
			loser = player
		}
	}
	return loser, true
}

func TestRacesAreJudgedAsAPlainSearchSolvesThem(t *testing.T) {
	t.Parallel()
	random, judge := rand.New(rand.NewPCG(9, 10)), NewJudge(Settings{}, nil)
	seen, doubted := map[shade]int{}, 0
	for range 150 {
		diagram := randomRace(random)
		loser, ok := solveRace(diagram)
		if !ok {
			continue
		}
		seen[loser]++
		g := finished(diagram)
		result := mustJudge(t, judge, g)
		if result.Owners == nil {
			t.Fatalf("%s%s", result.Warning, picture(g, nil))
		}
		if blackDies, whiteDies := result.Owners[1] < 0, result.Owners[7] > 0; blackDies != (loser == black) ||
			whiteDies != (loser == white) {
			if doubted++; result.Doubtful == 0 || doubted > 2 {
				t.Errorf("player %d loses, but %d points are doubtful in%s",
					loser, result.Doubtful, picture(g, result.Owners))
			}
		}
	}
	if min(seen[black], seen[white], seen[vacant]) < 3 {
		t.Errorf("too few of some outcome: %v", seen)
	}
}

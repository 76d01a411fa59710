package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"text/tabwriter"
	"time"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/tools/internal/labels"
)

const (
	// firm is the size of a label, or of a chain's mean label, that leaves no doubt.
	firm    = 80
	cutMove = 120
	// A lead is far off, and a game doubtful, beyond this many points.
	large = 10
)

type share struct{ hits, of int }

func (s *share) add(hit bool) {
	s.of++
	if hit {
		s.hits++
	}
}

func (s share) String() string {
	return fmt.Sprintf("%.2f%%\t%d of %d", 100*float64(s.hits)/float64(s.of), s.hits, s.of)
}

type measures struct {
	judge  *ownership.Judge
	replay game.Replay

	judged, cutRefused, chainsRight, pointsRight, leadExact, leadClose share
	leadFar, doubted, farIfDoubted, farOtherwise                       share
	countedTime                                                        time.Duration
}

func (m *measures) add(ctx context.Context, l *labels.Labelled) error {
	result, err := m.run(ctx, l.Game, &m.countedTime)
	if err != nil {
		return err
	}
	m.judged.add(result.Owners != nil)
	if result.Owners != nil {
		m.compare(l, result)
	}
	cut := *l.Game
	cut.Moves, cut.BlackMarks, cut.WhiteMarks = cut.Moves[:min(cutMove, len(cut.Moves))], nil, nil
	result, err = m.run(ctx, &cut, new(time.Duration))
	m.cutRefused.add(result.Owners == nil && result.Warning != "")
	return err
}

// run judges a game with its winner and margin hidden.
func (m *measures) run(ctx context.Context, g *game.Game, spent *time.Duration) (ownership.Result, error) {
	blind := *g
	blind.Result = game.Result{Ending: g.Result.Ending}
	if err := m.replay.Load(&blind); err != nil {
		return ownership.Result{}, err
	}
	start := cpuTime()
	result, err := m.judge.Judge(ctx, &blind, &m.replay)
	*spent += cpuTime() - start
	return result, err
}

func (m *measures) compare(l *labels.Labelled, result ownership.Result) {
	m.chainsRight.add(firmChainsRight(l, m.replay.Final(), result.Owners))
	for p, label := range l.Ownership {
		if label >= firm || label <= -firm {
			m.pointsRight.add(label*int(result.Owners[p]) > 0)
		}
	}
	computed, counted := result.Lead(l.Game)
	if recorded, known := l.Game.Result.Lead(); counted && known {
		m.leadExact.add(computed == recorded)
		m.leadClose.add(math.Abs(computed-recorded) <= 2)
		far := math.Abs(computed-recorded) > large
		m.leadFar.add(far)
		m.doubted.add(result.Doubtful > large)
		if result.Doubtful > large {
			m.farIfDoubted.add(far)
		} else {
			m.farOtherwise.add(far)
		}
	}
}

func firmChainsRight(l *labels.Labelled, stones, owners []board.Color) bool {
	seen := make([]bool, len(stones))
	for start, color := range stones {
		if color == board.Empty || seen[start] {
			continue
		}
		chain, life := chainAt(l.Game.Size, stones, board.Point(start), seen), 0
		for _, p := range chain {
			life += l.Ownership[p] * int(color)
		}
		for _, p := range chain {
			if dead := owners[p] == -color; max(life, -life) >= firm*len(chain) && dead != (life < 0) {
				return false
			}
		}
	}
	return true
}

func chainAt(size board.Size, stones []board.Color, start board.Point, seen []bool) []board.Point {
	seen[start] = true
	chain := []board.Point{start}
	for i := 0; i < len(chain); i++ {
		x, y := size.XY(chain[i])
		for _, near := range [][2]int{{x, y - 1}, {x - 1, y}, {x + 1, y}, {x, y + 1}} {
			p := size.Point(near[0], near[1])
			if size.Contains(near[0], near[1]) && !seen[p] && stones[p] == stones[start] {
				seen[p], chain = true, append(chain, p)
			}
		}
	}
	return chain
}

func (m *measures) write(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name string, s share) {
		if s.of > 0 {
			fmt.Fprintf(table, "%s\t%v\n", name, s)
		}
	}
	cost := func(name string, spent time.Duration, games int) {
		if games > 0 {
			fmt.Fprintf(table, "%s\t%.2f ms\t%d games\n", name, 1000*spent.Seconds()/float64(games), games)
		}
	}
	row("Counted games that get ownership", m.judged)
	row(fmt.Sprintf("Cut at move %d: no ownership, and a warning", cutMove), m.cutRefused)
	row("Games with every firm chain right", m.chainsRight)
	row("Firm points that get that owner", m.pointsRight)
	row("Computed lead equals the recorded one", m.leadExact)
	row("Computed lead within 2 points", m.leadClose)
	row("Computed lead off by more than 10", m.leadFar)
	row("More than 10 doubtful points", m.doubted)
	row("Of those, lead off by more than 10", m.farIfDoubted)
	row("Of the others, lead off by more than 10", m.farOtherwise)
	cost("CPU a counted game, without engines", m.countedTime, m.judged.of)
	return table.Flush()
}

package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

const (
	// firm is the size of a label, or of a chain's mean label, that leaves no doubt.
	firm = 80
	// A lead is far off, and a game doubtful, beyond this many points.
	large = 10
)

// share is how often something was so.
type share struct {
	name     string
	hits, of int
}

// measures holds shares in the order in which they were first met.
type measures []share

func (m *measures) add(name string, hit bool) {
	i := slices.IndexFunc(*m, func(s share) bool { return s.name == name })
	if i < 0 {
		i, *m = len(*m), append(*m, share{name: name})
	}
	(*m)[i].of++
	if hit {
		(*m)[i].hits++
	}
}

// measureAccuracy compares the judge with recorded results, and with labels if there are any.
func measureAccuracy(ctx context.Context, o options, out io.Writer) error {
	games, err := loadFinished(o)
	if err != nil {
		return err
	}
	var m measures
	err = o.withJudge(func(judge *ownership.Judge) error {
		for _, g := range games {
			if err := m.addGame(ctx, judge, g); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, s := range m {
		fmt.Fprintf(table, "%s\t%.2f%%\t%d of %d\n", s.name, 100*float64(s.hits)/float64(s.of), s.hits, s.of)
	}
	return table.Flush()
}

func (m *measures) addGame(ctx context.Context, judge *ownership.Judge, g finished) error {
	var replay game.Replay
	// The judge is not shown the winner or the margin, even by mistake.
	judgeFirst := func(moves int) (ownership.Result, error) {
		blind := cutAt(g.Game, moves, game.EndingScore)
		if err := replay.Load(blind); err != nil {
			return ownership.Result{}, err
		}
		return judge.Judge(ctx, blind, &replay)
	}
	if early := g.Size.Points() / 3; early < len(g.Moves) {
		result, err := judgeFirst(early)
		if err != nil {
			return err
		}
		m.add(fmt.Sprintf("Judged when cut at move %d", early), result.Owners != nil)
	}
	result, err := judgeFirst(len(g.Moves))
	m.add("Judged", result.Owners != nil)
	if result.Owners != nil {
		m.addLead(g, result)
		m.addLabels(g, replay.Final(), result.Owners)
	}
	return err
}

func (m *measures) addLead(g finished, result ownership.Result) {
	computed, counted := result.Lead(g.Game)
	recorded, known := g.Result.Lead()
	if !counted || !known {
		return
	}
	miss, doubtful := math.Abs(computed-recorded), "1 to 10"
	if result.Doubtful == 0 {
		doubtful = "no"
	} else if result.Doubtful > large {
		doubtful = "over 10"
	}
	m.add("Lead exact", miss == 0)
	m.add("Lead within 2 points", miss <= 2)
	m.add("Lead off by over 10", miss > large)
	m.add("Lead off by over 10, with "+doubtful+" doubtful points", miss > large)
}

func (m *measures) addLabels(g finished, stones, owners []board.Color) {
	if g.labels != nil {
		m.add("Every firm chain right", firmChainsRight(g, stones, owners))
	}
	for p, label := range g.labels {
		if label >= firm || label <= -firm {
			m.add("Firm points right", label*int(owners[p]) > 0)
		}
	}
}

func firmChainsRight(g finished, stones, owners []board.Color) bool {
	seen := make([]bool, len(stones))
	for start, color := range stones {
		if color == board.Empty || seen[start] {
			continue
		}
		chain, life := chainAt(g.Size, stones, board.Point(start), seen), 0
		for _, p := range chain {
			life += g.labels[p] * int(color)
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

package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/stats"
)

// The quantities that are added up: the judged points, and then the credit of each model of specs.
const (
	judged = iota
	article
	shallow
	half
	firstBase
)

// bases are the candidates for the best base.
var bases = []float64{0.43, 0.44, 0.45, 0.46, 0.47, 0.48, 0.49, 0.5, 0.51, 0.52, 0.53, 0.54, 0.55, 0.56, 0.57, 0.58}

func specs() []influence.Spec {
	specs := []influence.Spec{{}, influence.Spec{}.With("exponent", 1.45), {Family: "exponential"}}
	for _, base := range bases {
		specs = append(specs, influence.Spec{Family: "exponential"}.With("base", base))
	}
	return specs
}

// measureBias cuts counted 19x19 games to the lengths of resigned ones, and scores
// the same positions by their real endings and by guessed ones.
func measureBias(ctx context.Context, o options, out io.Writer) error {
	cuts, err := cutGames(ctx, o)
	if err != nil {
		return err
	}
	if len(cuts) == 0 {
		return fmt.Errorf("%s: no finished 19x19 game is longer than a resigned one", strings.Join(o.archives, ", "))
	}
	return o.withJudge(func(judge *ownership.Judge) error { return compare(ctx, cuts, judge.PlayOut, out) })
}

// judging is Judge.PlayOut, or what a test puts in its place.
type judging func(context.Context, *game.Game, *game.Replay) (ownership.Result, error)

// compare scores every position of the cut games twice, and writes the two sets of figures and their difference.
func compare(ctx context.Context, cuts []cut, guess judging, out io.Writer) error {
	s, err := newScorer()
	if err != nil {
		return err
	}
	// The same seed resamples the same games for both, so the intervals of the differences are paired.
	byEnding, byGuess := stats.NewBootstrap(1, firstBase+len(bases)), stats.NewBootstrap(1, firstBase+len(bases))
	var replay game.Replay
	var lengths []int
	for _, c := range cuts {
		if err := replay.Load(c.game); err != nil {
			return err
		}
		guessed, err := guess(ctx, c.game, &replay)
		if err != nil {
			return err
		}
		if guessed.Owners == nil {
			return fmt.Errorf("the game cut at move %d got no owners: %s", len(c.game.Moves), guessed.Warning)
		}
		s.game.Load(c.game, &replay, nil)
		key := c.game.Fingerprint()
		if err := s.add(ctx, byEnding, key, c.owners); err != nil {
			return err
		}
		if err := s.add(ctx, byGuess, key, guessed.Owners); err != nil {
			return err
		}
		lengths = append(lengths, len(c.game.Moves))
	}
	slices.Sort(lengths)
	fmt.Fprintf(out, "%d games, cut to a median of %d moves\n", len(cuts), lengths[len(lengths)/2])
	return writeBias(out, byEnding, byGuess, len(cuts))
}

type scorer struct {
	game    score.Game
	sheet   *score.Sheet
	cursors []*score.Cursor
}

func newScorer() (*scorer, error) {
	s := &scorer{sheet: score.NewSheet(size)}
	for _, spec := range specs() {
		model, err := influence.New(spec)
		if err != nil {
			return nil, err
		}
		s.cursors = append(s.cursors, score.NewCursor(size, model))
	}
	return s, nil
}

// add scores the loaded game by some owners.
func (s *scorer) add(ctx context.Context, to *stats.Bootstrap, key game.Fingerprint, owners []board.Color) error {
	s.sheet.Load(&s.game, score.Every(1), owners)
	quantities := []float64{float64(s.sheet.Total().Judged)}
	for _, cursor := range s.cursors {
		if err := s.sheet.Score(ctx, cursor, nil); err != nil {
			return err
		}
		quantities = append(quantities, s.sheet.Total().Credit())
	}
	to.Add(key, quantities)
	return nil
}

func writeBias(out io.Writer, byEnding, byGuess *stats.Bootstrap, games int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tReal ending\tJudge\tBias\t95% interval")
	row := func(name string, credit func(*stats.Bootstrap) stats.Sums) {
		// The judge's credit is scaled to the real ending's number of points, so that the two can be subtracted.
		ending, guess, points := credit(byEnding), credit(byGuess), byEnding.Sum(judged)
		for i, guessed := range byGuess.Sum(judged) {
			guess[i] *= points[i] / guessed
		}
		bias := stats.Ratio(guess.Minus(ending), points, games)
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%+.2f\t%+.2f to %+.2f\n",
			name, 100*ending[0]/points[0], 100*guess[0]/points[0], 100*bias.Value, 100*bias.Low, 100*bias.High)
	}
	row("Accuracy of p = 2.4", func(b *stats.Bootstrap) stats.Sums { return b.Sum(article) })
	row("Gain of p = 1.45", func(b *stats.Bootstrap) stats.Sums { return b.Sum(shallow).Minus(b.Sum(article)) })
	row("Gain of 0.5^d", func(b *stats.Bootstrap) stats.Sums { return b.Sum(half).Minus(b.Sum(article)) })
	ending, guess := bestBase(byEnding, games), bestBase(byGuess, games)
	fmt.Fprintf(table, "Best base\t%.2f\t%.2f\t%+.2f\n", ending, guess, guess-ending)
	return table.Flush()
}

func bestBase(b *stats.Bootstrap, games int) float64 {
	var credits []stats.Sums
	for i := range bases {
		credits = append(credits, b.Sum(firstBase+i))
	}
	return stats.Argmax(bases, credits, b.Sum(judged), games).Value
}

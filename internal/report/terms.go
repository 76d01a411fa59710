package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// term is explained below the answer of any page that uses one of its words.
type term struct {
	words         []string
	Name, Meaning string
}

var glossary = []term{
	{[]string{"counted"}, "Counted games", "were played to the end."},
	{[]string{"played-out"}, "Played-out games", "were resigned or broken off, and have a guessed ending."},
	{[]string{"held-out"}, "Held-out games", "were kept from the search, so they give an unbiased score."},
	{[]string{"radius"}, "The radius", "is how far a stone reaches. In a model's name, r13 is a radius of 13."},
	{
		[]string{"brier", "log loss"}, "The Brier score and the log loss",
		"take a model's values as the chance that Black owns a point. The first is the mean squared error of that chance, and " +
			"the second the mean of minus the logarithm of the chance given to the true owner. Lower is better for both.",
	},
	{[]string{"calibration"}, "The calibration error", "is the mean gap between the chance that a model gives and how often that comes true."},
	{
		[]string{"at 25%"}, "Coverage and precision",
		`are the share of scored points where a model takes a side, and how often it is right there. "At 25%" ` +
			"is its accuracy on the quarter of the points where it is surest.",
	},
	{[]string{"zobrist"}, "Zobrist's model", "of 1969 lets each point pass its sign to its four neighbours, four times over."},
	{[]string{"bouzy"}, "Bouzy's model", "grows areas from the stones (dilations), and then wears their borders away (erosions)."},
	{[]string{"mirror"}, "Mirror", "makes up for weak influence near the edge by reflecting the stones in the edges."},
	{[]string{"normalize"}, "Normalize", "makes up for weak influence near the edge by scaling values up there."},
	{[]string{"-block"}, "Block", "in a model's name means that enemy stones stop influence."},
	{[]string{"-fitted", "strength"}, "Fitted strength", "counts each stone by the estimated chance that its chain lives."},
}

// terms lists those of the glossary that the page uses.
func (p page) terms() (used []term) {
	words := fmt.Sprint(p.Finding, p.Details, p.Caveats(), p.Numbers())
	for _, f := range p.Document.Figures {
		words += f.Title + f.Caption
		if c, isChart := f.Drawing.(*Chart); isChart {
			words += fmt.Sprint(c.categories)
			for _, s := range c.series {
				words += s.label
			}
		}
	}
	words = strings.ToLower(words)
	all := glossary
	if size, err := configs.Board(p.Board).Size(); err == nil && p.Board != "" {
		first, last := score.PhaseMoves(1, size, math.MaxInt)
		const phases = "are moves 1 to %d, moves %d to %d, and all later ones, on %v. On other boards they are in proportion to the points."
		all = append([]term{{score.Phases[:], "The opening, middle game and endgame", fmt.Sprintf(phases, first-1, first, last, size)}}, all...)
	}
	for _, t := range all {
		if slices.ContainsFunc(t.words, func(word string) bool { return strings.Contains(words, word) }) {
			used = append(used, t)
		}
	}
	return used
}

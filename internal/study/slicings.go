package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/vec"
)

// Slicing divides the scored points into slices, which add up to the whole. It sets one of its three functions.
type Slicing struct {
	Name string
	// About ends the sentence "The points are divided by".
	About  string
	Slices []string
	// Open says that there may be more slices than some games need, so empty ones at the end are not reported.
	Open bool

	// OfMove gives the slice of a whole position.
	OfMove func(move int, size board.Size) int
	// OfPoints writes the points of each slice of a position.
	OfPoints func(at *Place, slices []vec.Set)
	// Label gives the slice of each point of each scored position of some games, in another process.
	Label func(ctx context.Context, s *Study, games []*Game) ([]int8, error)
}

// Place is a position, as sets of points.
type Place struct {
	*vec.Grid
	// Stones has them all, and Doomed those on points that the opponent owns in the end.
	Stones, Doomed vec.Set
	// lines has the points of each slice of Lines.
	lines [lastLine]vec.Set
}

// The last slices of these slicings take in all that lies beyond.
const (
	lastLine     = 5
	lastDistance = 6
)

// The slicings that have a use of their own.
var (
	Phases = &Slicing{Name: "phase", About: "the phase of the game", Slices: score.Phases[:], OfMove: score.PhaseOf}
	Lines  = &Slicing{
		Name: "line", About: "their line, where 1 is the edge", Slices: upTo(lastLine),
		OfPoints: func(at *Place, slices []vec.Set) { copy(slices, at.lines[:]) },
	}
	// Steps are the rows of a profile by move.
	Steps = byMoves("steps", score.MovesPerBin, 40)
)

var slicings = []*Slicing{
	Phases, byMoves("move", 25, 20), Lines,
	{
		Name: "distance", About: "their distance to the nearest stone, rounded up",
		Slices: upTo(lastDistance), OfPoints: byDistance,
	},
	{
		Name: "fate", About: "whether they are next to a stone that ends dead",
		Slices: []string{"beside a dead stone", "elsewhere"}, OfPoints: byFate,
	},
}

// upTo names slices from 1, as in 1, 2, 3+.
func upTo(last int) (names []string) {
	for i := 1; i < last; i++ {
		names = append(names, strconv.Itoa(i))
	}
	return append(names, strconv.Itoa(last)+"+")
}

func byMoves(name string, width, bands int) *Slicing {
	s := &Slicing{Name: name, About: "the number of the move", Open: true}
	for band := range bands - 1 {
		s.Slices = append(s.Slices, fmt.Sprint(band*width+1, "-", (band+1)*width))
	}
	s.Slices = append(s.Slices, fmt.Sprint((bands-1)*width+1, "+"))
	s.OfMove = func(move int, _ board.Size) int { return min((move-1)/width, bands-1) }
	return s
}

// halfWidths has, for each radius from 1, how far the rows of a disc reach sideways, from the second to the middle one.
var halfWidths = [lastDistance - 1][]int{{1}, {1, 2}, {2, 2, 3}, {2, 3, 3, 4}, {3, 4, 4, 4, 5}}

// byDistance rounds straight-line distances up. It adds a disc round every stone, row by row from the outermost.
func byDistance(at *Place, slices []vec.Set) {
	clear(slices)
	widened, reached := [lastDistance]vec.Set{at.Stones}, at.Stones
	for i := 0; i < len(halfWidths) && reached != at.All; i++ {
		widened[i+1] = widened[i]
		at.Widen(&widened[i+1])
		disc := at.Stones
		for _, half := range halfWidths[i] {
			at.Flank(&disc, &widened[half])
		}
		for word := range at.Words {
			slices[i][word], slices[lastDistance-1][word] = disc[word]&^reached[word], ^disc[word]
		}
		reached = disc
	}
}

func byFate(at *Place, slices []vec.Set) {
	for i := range at.Words {
		slices[0][i] = at.Beside(&at.Doomed, i)
		slices[1][i] = ^slices[0][i]
	}
}

// SlicingNamed is nil if there is none.
func SlicingNamed(name string) *Slicing {
	if i := slices.IndexFunc(slicings, func(s *Slicing) bool { return strings.EqualFold(s.Name, name) }); i >= 0 {
		return slicings[i]
	}
	return nil
}

// IsBuiltIn reports whether the setting Slice takes a name without Python.
func IsBuiltIn(name string) bool {
	s := SlicingNamed(name)
	return s != nil && s.Label == nil || strings.EqualFold(name, noSlicing)
}

// AddSlicing lets the setting Slice name one of the user's own. Call it before any job starts.
func AddSlicing(s *Slicing) error {
	if SlicingNamed(s.Name) != nil || strings.EqualFold(s.Name, noSlicing) {
		return fmt.Errorf("the name %q of a slicing is taken", s.Name)
	}
	slicings = append(slicings, s)
	return nil
}

const noSlicing = "none"

// Slice is the setting that names slicings.
var Slice = configs.Declare([]string(nil), configs.Setting{
	Key: "tune.slice", Common: true, Topic: configs.Grouping, Separators: ", ",
	Help: "also answer for slices of the points, by these `names`: phase, move, line, distance, fate",
	More: "A comparison takes phase, line and distance by default, and none for none.",
})

// SlicingsOf finds those that a config asks for, or else those named by default.
func SlicingsOf(c configs.Config, byDefault ...string) (found []*Slicing, err error) {
	names := Slice.In(c)
	if len(names) == 0 {
		names = byDefault
	}
	for _, name := range names {
		if strings.EqualFold(name, noSlicing) {
			continue
		}
		s := SlicingNamed(name)
		if s == nil {
			return nil, fmt.Errorf("tune.slice: %q is not one of phase, move, line, distance and fate", name)
		}
		if !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	return found, nil
}

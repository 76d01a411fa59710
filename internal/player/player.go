// Package player is an engine for the Go Text Protocol. It plays as the article's "Kidou Senshi Random",
// at random on the boundary of an influence map, or else on the biggest point.
package player

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
)

// preferences leaves out the player's own area: when nothing else is left, it passes.
var preferences = []influence.Class{influence.Boundary, influence.Open, influence.Invasion}

// The policies.
const (
	Boundary  = "boundary"
	BigPoints = "big-points"
)

// leastGain is the size of the smallest point that is worth a move. Filling one's own area gains less.
const leastGain = 0.1

// Options describes a player.
type Options struct {
	Spec influence.Spec
	// Policy is Boundary if empty.
	Policy  string
	Seed    uint64
	Version string
}

type player struct {
	// ctx is that of Serve, which the player does not outlive.
	ctx    context.Context
	spec   influence.Spec
	policy string
	model  influence.Model
	random *rand.Rand

	position
	situation  influence.Situation
	classifier *influence.Classifier
}

func newPlayer(ctx context.Context, spec influence.Spec, seed uint64) (*player, error) {
	model, err := influence.New(spec)
	if err != nil {
		return nil, err
	}
	p := &player{ctx: ctx, spec: spec, model: model, random: rand.New(rand.NewPCG(seed, 0))}
	return p, p.resize(19)
}

// resize changes nothing if it fails.
func (p *player) resize(side int) error {
	size := board.Size{Width: side, Height: side}
	empty, err := board.New(size)
	if err != nil {
		return errUnacceptableSize
	}
	classifier, err := influence.NewClassifier(p.spec, size)
	if err != nil {
		return err
	}
	p.position, p.classifier = position{Board: empty}, classifier
	return nil
}

// values starts afresh, so that undo and handicaps need no care.
func (p *player) values(toMove board.Color) ([]float32, error) {
	p.situation.ToMove = toMove
	return influence.ComputeIn(p.ctx, p.model, p.Size(), p.Stones(), p.situation)
}

func (p *player) choose(color board.Color) (board.Point, error) {
	if p.policy == BigPoints {
		return p.chooseBiggest(color)
	}
	return p.chooseByClass(color)
}

func (p *player) isPlayable(color board.Color, point board.Point) bool {
	return !p.isEye(color, point) && p.isLegal(color, point)
}

// chooseBiggest picks uniformly among the playable points that tie for the greatest size.
func (p *player) chooseBiggest(color board.Color) (board.Point, error) {
	points, err := outlook.BigPoints(p.Size(), p.Stones(), color)
	p.random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	slices.SortStableFunc(points, func(a, b learned.BigPoint) int { return cmp.Compare(b.Size, a.Size) })
	for _, big := range points {
		if big.Size >= leastGain && p.isPlayable(color, big.Point) {
			return big.Point, nil
		}
	}
	return board.Pass, err
}

// chooseByClass picks uniformly among the playable points of the best class that has any.
func (p *player) chooseByClass(color board.Color) (board.Point, error) {
	values, err := p.values(color)
	if err != nil {
		return board.Pass, err
	}
	signs := make([]board.Color, len(values))
	for i, value := range values {
		signs[i] = board.Color(cmp.Compare(value, 0))
	}
	p.classifier.Classify(p.Stones(), signs, color)
	order := p.random.Perm(p.Size().Points())
	for _, class := range preferences {
		for _, i := range order {
			point := board.Point(i)
			if p.Stones()[point] == board.Empty && p.classifier.Class(point) == class && p.isPlayable(color, point) {
				return point, nil
			}
		}
	}
	return board.Pass, nil
}

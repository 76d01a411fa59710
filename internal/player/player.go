// Package player is the article's "Kidou Senshi Random", which plays at random on the
// boundary of an influence map, as an engine for the Go Text Protocol.
package player

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
)

// preferences leaves out the player's own area: when nothing else is left, it passes.
var preferences = []influence.Class{influence.Boundary, influence.Open, influence.Invasion}

type player struct {
	// ctx is that of Serve, which the player does not outlive.
	ctx    context.Context
	spec   influence.Spec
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

// choose picks uniformly among the legal points of the best class that has any, sparing its own eyes.
func (p *player) choose(color board.Color) (board.Point, error) {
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
			if p.Stones()[point] == board.Empty && p.classifier.Class(point) == class &&
				!p.isEye(color, point) && p.isLegal(color, point) {
				return point, nil
			}
		}
	}
	return board.Pass, nil
}

package serve

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// family is that of every function. In a comparison a model's name tells which it is, and a tuning has only one.
const family = job.PythonFamily

type request struct {
	Models     []influence.Spec
	Parameters []influence.Parameter
	Record     []byte
	Board      draw.Board
}

// register declares the family with the parameters that are tuned, if any.
func (l *Link) register() (err error) {
	isFunction := func(m influence.Spec) bool { return m.Family == family }
	if !slices.ContainsFunc(l.request.Models, isFunction) {
		return nil
	}
	for i := range l.request.Parameters {
		p := &l.request.Parameters[i]
		p.Name, p.Default = keyFor(p.Name, i), p.Min
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	influence.Register(influence.Family{
		Name: family, Parameters: l.request.Parameters, UserFitted: true,
		New: func(spec influence.Spec) (influence.Model, error) { return function{l, spec}, nil },
	})
	return nil
}

// keyFor renames an argument that cannot be a config's key. Python knows the parameters by their order.
func keyFor(argument string, index int) string {
	switch {
	case influence.CanName(argument):
		return argument
	case influence.CanName(argument + "_"):
		return argument + "_"
	}
	return fmt.Sprint("parameter_", index+1)
}

// Amend adds the request's models to a config, and makes its function the one to tune.
func (l *Link) Amend(c *configs.Config) {
	for _, m := range l.request.Models {
		c.Models = append(slices.Clip(c.Models), m)
	}
	if len(l.request.Parameters) == 0 {
		return
	}
	var names []string
	tuned := &c.Models[len(c.Models)-1]
	for _, p := range l.request.Parameters {
		*tuned, names = tuned.With(p.Name, p.Default), append(names, p.Name) // Once set, it takes nothing from the top level.
	}
	tune.Search(c, family, names)
}

// function is a model that Python computes. It is a study.Batched and a tune.Explorer.
type function struct {
	link *Link
	spec influence.Spec
}

// NewMap asks for one position at a time, which will do for a single game.
func (f function) NewMap(size board.Size) influence.Map {
	one := func(ctx context.Context, size board.Size, stones []board.Color, s influence.Situation, values []float32) error {
		computed, err := f.Maps(ctx, size, stones, []board.Color{s.ToMove})
		copy(values, computed)
		return err
	}
	return influence.SituatedFunc(one).NewMap(size)
}

func (f function) Maps(ctx context.Context, size board.Size, stones, toMove []board.Color) ([]float32, error) {
	values := []float64{}
	for _, p := range f.spec.Parameters() {
		values = append(values, f.spec.Value(p.Name))
	}
	f.link.asking.Lock()
	defer f.link.asking.Unlock()
	header := Header{"name": f.spec.Name, "parameters": values, "board": []int{size.Height, size.Width}}
	arrays := Arrays{"stones": table.ArrayOf(stones), "to_move": table.ArrayOf(toMove)}
	if err := f.link.Tell("function", header, arrays); err != nil {
		return nil, err
	}
	answer, err := f.link.Hear(ctx, &struct{}{})
	if err != nil {
		return nil, err
	}
	return table.ValuesOf[float32](answer, "values", len(stones))
}

func (f function) Explore(ctx context.Context, low, high []int, merit func([]int) (float64, error)) error {
	if err := f.link.Tell("explore", Header{"low": low, "high": high}, nil); err != nil {
		return err
	}
	for {
		var asked struct {
			Kind  string
			Point []int
		}
		if _, err := f.link.Hear(ctx, &asked); err != nil || asked.Kind != "try" {
			return err
		}
		value, err := merit(asked.Point)
		if err != nil {
			return err
		}
		if err := f.link.Tell("merit", Header{"merit": value}, nil); err != nil {
			return err
		}
	}
}

package serve

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// family is that of every function. In a comparison a model's name tells which it is, and a tuning has only one.
const family = job.PythonFamily

type request struct {
	Models     []influence.Spec
	Parameters []influence.Parameter
	// Slicings names functions that divide the points.
	Slicings []string
	Record   []byte
	Boards   []draw.Board
}

// register declares the slicings, and the family with the parameters that are tuned, if any.
func (l *Link) register() (err error) {
	for _, name := range l.request.Slicings {
		if err := study.AddSlicing(l.slicing(name)); err != nil {
			return err
		}
	}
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
		Name: family, Cost: influence.Remote, UserFitted: true,
		Parameters: append(slices.Clip(l.request.Parameters), engine.OutputParameter),
		New:        func(spec influence.Spec) (influence.Model, error) { return &engine.Remote{Spec: spec, Ask: l.ask}, nil },
	})
	return nil
}

// keyFor renames an argument that cannot be a config's key. Python knows the parameters by their order.
func keyFor(argument string, index int) string {
	switch {
	case influence.CanName(argument) && argument != "command" && argument != engine.OutputParameter.Name:
		return argument
	case influence.CanName(argument + "_"):
		return argument + "_"
	}
	return fmt.Sprint("parameter_", index+1)
}

// Amend adds the request's models and slicings to a config, and makes its function the one to tune.
func (l *Link) Amend(c *configs.Config) {
	for _, m := range l.request.Models {
		c.Models = append(slices.Clip(c.Models), m)
	}
	if l.request.Slicings != nil {
		_ = c.Set(study.Slice.Key, slices.Concat(study.Slice.In(*c), l.request.Slicings)) // It takes a list of texts.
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

// mostSlices is how many a function may divide the points into.
const mostSlices = 32 // Limit: Slices that a Python function may give

// slicing asks a function for the number of each point's slice.
func (l *Link) slicing(name string) *study.Slicing {
	s := &study.Slicing{Name: name, Open: true}
	for i := range mostSlices {
		s.Slices = append(s.Slices, strconv.Itoa(i))
	}
	s.Label = func(ctx context.Context, of *study.Study, games []*study.Game) (labels []int8, err error) {
		var b positionBatch
		for _, g := range games {
			b.add(of, g)
		}
		request := b.message(Header{"kind": "slicing", "name": name, "slices": mostSlices}, 0, len(b.games))
		err = l.ask(ctx, request, func(answer table.Message) error {
			labels, err = table.ValuesOf[int8](answer, "values", len(b.Stones))
			return err
		})
		return labels, err
	}
	return s
}

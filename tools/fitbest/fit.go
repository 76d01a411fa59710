package main

import (
	"log"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/learned"
)

const (
	// probe is the step of the finite differences: wide, to see past the model's thresholds.
	probe = 0.04
	// Only signs count in the end, so a point whose value is this far from zero has half the weight.
	focus = 0.15
	// batch bounds the memory of the Jacobian.
	batch = 100
)

// objective is a weighted least-squares problem over some of the parameters.
type objective struct {
	name string
	free func(*learned.Params) []*float32
	// predict appends a number from -1 to 1 for each that targets appends.
	predict func(e *learned.Estimator, s sample, scratch []float32, dst []float64) []float64
	targets func(s sample, dst []float64) []float64
	weight  func(prediction float64) float64
}

// ownersOfEmptyPoints fits the influence to the final owner.
var ownersOfEmptyPoints = objective{
	name: "owners of empty points",
	free: func(p *learned.Params) []*float32 {
		all := numbers(reflect.ValueOf(p).Elem())
		return slices.DeleteFunc(all, func(n *float32) bool { return n == &p.Chance[0] || n == &p.Chance[1] })
	},
	predict: func(e *learned.Estimator, s sample, values []float32, dst []float64) []float64 {
		e.Influence(s.stones, values)
		for p, value := range values {
			if v := float64(value); s.isJudged(p) {
				dst = append(dst, v/math.Sqrt(1+v*v))
			}
		}
		return dst
	},
	targets: func(s sample, dst []float64) []float64 {
		for p, owner := range s.owners {
			if s.isJudged(p) {
				dst = append(dst, float64(owner))
			}
		}
		return dst
	},
	weight: func(v float64) float64 { return (1 - v*v) / (1 - v*v + v*v/(focus*focus)) },
}

// fatesOfStones fits the chance to live to whether a stone's point ends as its colour's.
var fatesOfStones = objective{
	name: "fates of stones",
	free: func(p *learned.Params) []*float32 { return []*float32{&p.Chance[0], &p.Chance[1]} },
	predict: func(e *learned.Estimator, s sample, chances []float32, dst []float64) []float64 {
		e.Chances(s.stones, chances)
		for p, color := range s.stones {
			if color != board.Empty {
				dst = append(dst, 2*float64(chances[p])-1)
			}
		}
		return dst
	},
	targets: func(s sample, dst []float64) []float64 {
		for p, color := range s.stones {
			if color != board.Empty {
				dst = append(dst, float64(color*s.owners[p]))
			}
		}
		return dst
	},
	weight: func(float64) float64 { return 1 },
}

func (s sample) isJudged(p int) bool { return s.stones[p] == board.Empty && s.owners[p] != board.Empty }

// numbers lists every float32 in a value of structs and arrays.
func numbers(v reflect.Value) (all []*float32) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			all = append(all, numbers(v.Field(i))...)
		}
	case reflect.Array:
		for i := range v.Len() {
			all = append(all, numbers(v.Index(i))...)
		}
	default:
		all = append(all, v.Addr().Interface().(*float32))
	}
	return all
}

func estimatorOf(p learned.Params) *learned.Estimator {
	return learned.NewModel(p, size).NewEstimator()
}

func (o objective) predictions(e *learned.Estimator, samples []sample, dst []float64) []float64 {
	scratch := make([]float32, size.Points())
	for _, s := range samples {
		dst = o.predict(e, s, scratch, dst)
	}
	return dst
}

func (o objective) allTargets(samples []sample) (targets []float64) {
	for _, s := range samples {
		targets = o.targets(s, targets)
	}
	return targets
}

// fit takes steps of Levenberg and Marquardt's method. Each finds its direction from
// perStep samples, and is kept only if it lowers the loss on all of them.
func (o objective) fit(p learned.Params, samples []sample, steps, perStep int) learned.Params {
	random, damping := rand.New(rand.NewPCG(1, 0)), 0.003
	samples = slices.Clone(samples)
	for step := range steps {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		curvature, gradient := o.linearize(p, samples[:min(perStep, len(samples))], random)
		targets, before := o.allTargets(samples), o.predictions(estimatorOf(p), samples, nil)
		from, fromDamping, least := p, damping, o.loss(before, before, targets)
		damping *= 10
		var after []float64
		for _, try := range []struct{ damping, length float64 }{{1.0 / 6, 1}, {1.0 / 6, 0.4}, {1, 0.7}, {6, 1}} {
			moved := o.move(from, curvature, gradient, fromDamping*try.damping, try.length)
			after = o.predictions(estimatorOf(moved), samples, after[:0])
			if loss := o.loss(after, before, targets); loss < least {
				p, least, damping = moved, loss, fromDamping*try.damping
			}
		}
		log.Printf("%s, step %d: from %.2f%% right, damping %.0e", o.name, step+1, 100*shareRight(before, targets), damping)
	}
	return p
}

// loss weighs each point by its prediction before the step, or growing values would lower it for nothing.
func (o objective) loss(predictions, before, targets []float64) (sum float64) {
	for i, target := range targets {
		sum += o.weight(before[i]) * (target - predictions[i]) * (target - predictions[i])
	}
	return sum
}

func shareRight(predictions, targets []float64) float64 {
	right := 0
	for i, target := range targets {
		if target*predictions[i] > 0 {
			right++
		}
	}
	return float64(right) / float64(len(targets))
}

// linearize gives the normal equations, for the mean over points.
func (o objective) linearize(p learned.Params, samples []sample, random *rand.Rand) (*mat.SymDense, *mat.VecDense) {
	count, points := len(o.free(&p)), 0
	// Each parameter is probed both ways, on different batches, so that curvature leaves no bias.
	probed := make([][2]*learned.Estimator, count)
	for i := range probed {
		for way := range 2 {
			moved := p
			*o.free(&moved)[i] += float32(2*way-1) * probe
			probed[i][way] = estimatorOf(moved)
		}
	}
	curvature, gradient, centre := mat.NewSymDense(count, nil), mat.NewVecDense(count, nil), estimatorOf(p)
	var rows []float64
	for some := range slices.Chunk(samples, batch) {
		base, residuals := o.predictions(centre, some, nil), o.allTargets(some)
		if len(base) == 0 {
			continue
		}
		roots := make([]float64, len(base))
		for j, prediction := range base {
			roots[j] = math.Sqrt(o.weight(prediction))
			residuals[j] = (residuals[j] - prediction) * roots[j]
		}
		rows = rows[:0]
		for i := range probed {
			way := random.IntN(2)
			rows = o.predictions(probed[i][way], some, rows)
			for j, row := 0, rows[i*len(base):]; j < len(row); j++ {
				row[j] = (row[j] - base[j]) * roots[j] * (float64(2*way-1) / probe)
			}
		}
		jacobian := mat.NewDense(count, len(base), rows)
		var part mat.VecDense
		part.MulVec(jacobian, mat.NewVecDense(len(base), residuals))
		gradient.AddVec(gradient, &part)
		addProducts(curvature, jacobian)
		points += len(base)
	}
	curvature.ScaleSym(1/float64(points), curvature)
	gradient.ScaleVec(1/float64(points), gradient)
	return curvature, gradient
}

// addProducts adds rows times its transpose, by gonum's dot product, which is quicker than its SymRankK.
func addProducts(sum *mat.SymDense, rows *mat.Dense) {
	for i := range sum.SymmetricDim() {
		for j := range i + 1 {
			sum.SetSym(i, j, sum.At(i, j)+mat.Dot(rows.RowView(i), rows.RowView(j)))
		}
	}
}

// move solves the damped equations, and rounds the result as internal/learned/best.json will hold it.
func (o objective) move(p learned.Params, curvature *mat.SymDense, gradient *mat.VecDense,
	damping, length float64,
) learned.Params {
	const floor = 0.02 // Damps even a parameter that the samples say nothing about.
	damped := mat.DenseCopyOf(curvature)
	for i := range gradient.Len() {
		damped.Set(i, i, curvature.At(i, i)*(1+damping)+floor*damping)
	}
	var direction mat.VecDense
	if err := direction.SolveVec(damped, gradient); err != nil {
		return p
	}
	for i, number := range o.free(&p) {
		*number = float32(math.Round((float64(*number)+length*direction.AtVec(i))*1e4) / 1e4)
	}
	return p
}

package stats

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func randomKey(random *rand.Rand) (key [16]byte) {
	binary.LittleEndian.PutUint64(key[:], random.Uint64())
	binary.LittleEndian.PutUint64(key[8:], random.Uint64())
	return key
}

func TestWeightsArePoissonAndFollowTheKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	keys := make([][16]byte, 400)
	forward, backward, reseeded := NewBootstrap(1, 1), NewBootstrap(1, 1), NewBootstrap(2, 1)
	for i := range keys {
		keys[i] = randomKey(random)
		forward.Add(keys[i], []float64{1})
		reseeded.Add(keys[i], []float64{1})
	}
	for _, key := range slices.Backward(keys) {
		backward.Add(key, []float64{1})
	}
	if !slices.Equal(forward.Sum(0), backward.Sum(0)) || slices.Equal(forward.Sum(0), reseeded.Sum(0)) {
		t.Error("the sums must depend on the seed, and not on the order")
	}
	if mean, variance := stat.MeanVariance(forward.Sum(0)[1:], nil); math.Abs(mean-400) > 2 || math.Abs(variance-400) > 60 {
		t.Errorf("400 weights sum to %g with variance %g, want 400 for both", mean, variance)
	}
}

// Each simulated game has its own length, level and optimum, so its points are far from independent.
func TestIntervalsCoverTheTruth(t *testing.T) {
	for games, trials := range map[int]int{10: 1000, 20: 1000, 150: 300} {
		t.Run(fmt.Sprint(games, " games"), func(t *testing.T) { checkCoverage(t, games, trials) })
	}
}

func checkCoverage(t *testing.T, games, trials int) {
	const optimum, level = 1.5, 0.7
	var candidates []float64
	for c := 120; c <= 180; c += 2 {
		candidates = append(candidates, float64(c)/100)
	}
	curve := func(c float64) float64 { return level - 0.02*((c-optimum)*(c-optimum)+1) }
	random, covered, last := rand.New(rand.NewPCG(7, 0)), map[string]int{}, len(candidates)-1
	for trial := range int64(trials) {
		b, values := NewBootstrap(trial, len(candidates)+1), make([]float64, len(candidates)+1)
		for range games {
			judged, ownLevel, ownOptimum := 20000+30000*random.Float64(), level+0.05*random.NormFloat64(), optimum+random.NormFloat64()
			for i, c := range candidates {
				values[i] = judged * (ownLevel - 0.02*(c-ownOptimum)*(c-ownOptimum))
			}
			values[last+1] = judged
			b.Add(randomKey(random), values)
		}
		sums := make([]Sums, len(candidates))
		for i := range sums {
			sums[i] = b.Sum(i)
		}
		check := func(name string, e Estimate, truth float64) {
			if e.Low <= truth && truth <= e.High {
				covered[name]++
			}
		}
		check("score", Ratio(sums[0], b.Sum(last+1), games), curve(candidates[0]))
		check("gain", Ratio(sums[10].Minus(sums[last]), b.Sum(last+1), games), curve(candidates[10])-curve(candidates[last]))
		check("optimum", Argmax(candidates, sums, b.Sum(last+1), games), optimum)
	}
	for _, name := range []string{"score", "gain", "optimum"} {
		share := float64(covered[name]) / float64(trials)
		if t.Logf("%s: %.1f%%", name, 100*share); share < 0.93 || share > 0.985 {
			t.Errorf("the interval of the %s covers the truth in %.1f%% of trials", name, 100*share)
		}
	}
}

func TestSearchRefinesEveryMaximum(t *testing.T) {
	// The narrow peak is the higher, but looks the lower on the coarse grid.
	curve := func(p int) float64 {
		return max(10-math.Abs(float64(p-143))/20, 11-math.Abs(float64(p-612))/5)
	}
	var tried []int
	err := Search(52, 799, []int{25, 5, 1}, func(points []int) (scores []float64, _ error) {
		for _, p := range points {
			tried, scores = append(tried, p), append(scores, curve(p))
		}
		return scores, nil
	})
	slices.Sort(tried)
	if err != nil || tried[0] != 52 || tried[len(tried)-1] != 799 || !slices.Contains(tried, 143) || !slices.Contains(tried, 612) {
		t.Errorf("tried %v, %v", tried, err)
	}
	if count := len(tried); count > 80 || len(slices.Compact(tried)) != count {
		t.Errorf("tried too many points, or one twice: %v", tried)
	}
}

func TestFitScale(t *testing.T) {
	for _, scale := range []float64{0.01, 3, 5000} {
		var margins, counts []float64
		for _, size := range []float64{0.2 / scale, 1 / scale, 3 / scale} {
			right := 1 / (1 + math.Exp(-scale*size))
			margins, counts = append(margins, size, -size), append(counts, right, 1-right)
		}
		for name, loss := range map[string]Loss{"brier": Brier, "logloss": LogLoss} {
			if got := FitScale(loss, margins, counts); math.Abs(got/scale-1) > 1e-3 {
				t.Errorf("%s: fitted %g, want %g", name, got, scale)
			}
		}
	}
}

func TestTheFittedScaleFollowsAnyUnit(t *testing.T) {
	for _, unit := range []float64{1e-30, 1e-12, 1, 1e8, 1e30} {
		// Three hits for each miss are best explained by odds of 3 to 1.
		scale := FitScale(LogLoss, []float64{unit, -unit, 0}, []float64{3, 1, 5})
		if math.Abs(scale*unit-math.Log(3)) > 1e-3 {
			t.Errorf("in units of %g the scale is %g", unit, scale)
		}
	}
}

// meanOf is the mean of so many normal numbers, one for each game.
func meanOf(games int, seed int64, random *rand.Rand) Draws {
	b := NewBootstrap(seed, 2)
	for range games {
		b.Add(randomKey(random), []float64{random.NormFloat64(), 1})
	}
	return RatioDraws(b.Sum(0), b.Sum(1), games)
}

func TestTooFewGamesGiveNoInterval(t *testing.T) {
	few := meanOf(FewestGames-1, 1, rand.New(rand.NewPCG(1, 0)))
	for _, e := range []Estimate{few.Estimate(), Simultaneous([]Draws{few})[0]} {
		if math.IsNaN(e.Value) || !math.IsNaN(e.Low) || !math.IsNaN(e.High) {
			t.Errorf("got %+v", e)
		}
	}
}

func TestSixteenGroupsThatAreAlikeSeldomShowAnyDifference(t *testing.T) {
	const trials = 300
	random, misled := rand.New(rand.NewPCG(3, 0)), 0
	for trial := range int64(trials) {
		reference := meanOf(25, trial, random)
		var differences []Draws
		for group := range 15 {
			differences = append(differences, meanOf(12+3*group, trial, random).Minus(reference))
		}
		if slices.ContainsFunc(Simultaneous(differences), func(e Estimate) bool { return e.Low > 0 || e.High < 0 }) {
			misled++
		}
	}
	if t.Logf("%d of %d", misled, trials); misled == 0 || misled > trials/16 {
		t.Errorf("%d of %d trials show a difference", misled, trials)
	}
}

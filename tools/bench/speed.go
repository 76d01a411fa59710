package main

import (
	"errors"
	"fmt"
	"slices"
)

// series is one figure from each round.
type series []float64

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

func (s series) String() string {
	if len(s) == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f (%.2f to %.2f)", s.median(), slices.Min(s), slices.Max(s))
}

// speed runs the NumPy script before and after every process, since a shared machine's speed drifts.
func (b *bench) speed() error {
	numpy, err := b.numpy()
	var numpyRates series
	if err == nil {
		numpyRates, err = appendRate(nil, numpy)
	}
	if err != nil {
		fmt.Println("No NumPy baseline:", err)
	}
	seiryoku := func(env, flags []string) func() (cost, error) {
		return func() (cost, error) { return b.run(env, append([]string{"run", *archive}, flags...)...) }
	}
	type subject struct {
		name string
		run  func() (cost, error)
	}
	plain := []string{"SEIRYOKU_VECTOR=plain"}
	subjects := []subject{
		{"warm", seiryoku(nil, b.warm())}, {"cold", seiryoku(nil, nil)},
		{"warm, plain Go", seiryoku(plain, b.warm())}, {"cold, plain Go", seiryoku(plain, nil)},
	}
	if kernel, err := b.kernel(); err != nil {
		fmt.Println("No C baseline:", err)
	} else {
		subjects = append(subjects, subject{"bare C loop", kernel})
	}
	fmt.Printf("%-16s %11s %24s %6s %6s %7s %7s\n",
		"speed", "moves/CPU s", "times NumPy", "CPU s", "wall s", "peak MB", "disk MB")
	for _, s := range subjects {
		var rates, ratios, cpu, wall, peak, disk series
		for range *rounds {
			c, err := s.run()
			if last := len(numpyRates); err == nil && last > 0 {
				numpyRates, err = appendRate(numpyRates, numpy)
				ratios = append(ratios, c.rate/numpyRates[last-1:].median())
			}
			if err != nil {
				return err
			}
			rates, cpu, wall = append(rates, c.rate), append(cpu, c.cpu), append(wall, c.wall)
			peak, disk = append(peak, c.peakMB), append(disk, c.diskMB)
		}
		fmt.Printf("%-16s %11.0f %24v %6.1f %6.1f %7.0f %7.0f\n",
			s.name, rates.median(), ratios, cpu.median(), wall.median(), slices.Max(peak), disk.median())
	}
	if len(numpyRates) > 0 {
		fmt.Printf("%-16s %11.0f (%.0f to %.0f)\n",
			"NumPy script", numpyRates.median(), slices.Min(numpyRates), slices.Max(numpyRates))
	}
	return nil
}

func appendRate(rates series, run func() (cost, error)) (series, error) {
	c, err := run()
	if err != nil {
		return rates, err
	}
	return append(rates, c.rate), nil
}

func (b *bench) workers() error {
	folder, err := b.unpack("all", 1)
	if err != nil {
		return err
	}
	fmt.Println("wall time of one worker over that of two")
	for _, run := range []struct {
		name  string
		flags []string
	}{
		{"warm, archive", b.warm(*archive)}, {"warm, folder", b.warm(folder)},
		{"cold, archive", []string{*archive}}, {"cold, folder", []string{folder}},
	} {
		var ratios series
		for range *rounds {
			one, oneErr := b.run(nil, append([]string{"run", "--workers", "1"}, run.flags...)...)
			two, twoErr := b.run(nil, append([]string{"run", "--workers", "2"}, run.flags...)...)
			if err := errors.Join(oneErr, twoErr); err != nil {
				return err
			}
			ratios = append(ratios, one.wall/two.wall)
		}
		fmt.Printf("%-16s %v\n", run.name, ratios)
	}
	return nil
}

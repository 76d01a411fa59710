package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// subject is a row of a table.
type subject struct {
	name string
	run  func(*program) (cost, error)
	// alone says that an earlier binary may lack the job.
	alone bool
}

func (b *bench) speed() error { return b.table(b.numpy(), b.warmAndCold("")...) }

func (b *bench) plain() error {
	return b.table(b.numpy(), b.warmAndCold(", plain Go", "SEIRYOKU_VECTOR=plain")...)
}

func (b *bench) warmAndCold(suffix string, env ...string) []subject {
	warm := func(p *program) (cost, error) { return p.run(env, p.warm(*archive)...) }
	cold := func(p *program) (cost, error) { return p.run(env, "run", *archive) }
	return []subject{{"warm" + suffix, warm, env != nil}, {"cold" + suffix, cold, env != nil}}
}

// slowEvery thins the archive for the slow models.
const slowEvery = 30

func (b *bench) slow() error {
	dir, err := b.unpack("slow", slowEvery)
	if err != nil {
		return err
	}
	with := func(flags ...string) func(*program) (cost, error) {
		return func(p *program) (cost, error) { return p.run(nil, p.warm(dir, flags...)...) }
	}
	return b.table(nil,
		subject{"--config best", with("--config", "best"), false},
		subject{"--walls block", with("--walls", "block", "--exponents", "2.4"), false})
}

// study gives a job on a program's own cold run.
func study(command string, flags ...string) func(*program) (cost, error) {
	return func(p *program) (cost, error) { return p.run(nil, append([]string{command, p.cold.out}, flags...)...) }
}

func (b *bench) studies() error {
	return b.table(nil,
		subject{"tune", study("tune"), false},
		subject{"compare", study("compare"), false},
		subject{"classics", study("compare", "--config", "classics"), false},
		subject{"2,000 games", study("compare", "--max-games", "2000"), false})
}

// function counts the time of Python and of the program together.
func (b *bench) function() error {
	return b.table(nil, subject{"Python function", func(p *program) (cost, error) {
		cmd := exec.Command(*python, "-B", "tools/bench/function.py", p.cold.out)
		cmd.Env = append(os.Environ(), "SEIRYOKU="+p.path, "PYTHONPATH="+filepath.Join(p.checkout, "python", "src"))
		_, c, err := execute(cmd)
		return c, err
	}, false})
}

func (b *bench) slices() error {
	return b.price("the default slices of a comparison", study("compare"), study("compare", "--slice", "none"))
}

func (b *bench) playOut() error {
	return b.price("--play-out in a cold run",
		func(p *program) (cost, error) { return p.run(nil, "run", *archive, "--play-out") },
		func(p *program) (cost, error) { return p.run(nil, "run", *archive) })
}

// price measures a job with and without something, in turn.
func (b *bench) price(name string, with, without func(*program) (cost, error)) error {
	var ratios, peak series
	for range *rounds {
		more, moreErr := with(b.program)
		less, lessErr := without(b.program)
		if err := errors.Join(moreErr, lessErr); err != nil {
			return err
		}
		ratios, peak = append(ratios, more.cpu/less.cpu), append(peak, more.peakMB)
	}
	fmt.Printf("With %s: %v times the CPU, and %.0f MB at the peak\n", name, ratios, slices.Max(peak))
	return nil
}

// table measures each subject in turn with the earlier binary, and between two runs of the NumPy script
// if that is not nil, since a shared machine's speed drifts.
func (b *bench) table(numpy func() (cost, error), subjects ...subject) error {
	var numpyRates series
	timeNumpy := func() error {
		c, err := numpy()
		numpyRates = append(numpyRates, c.rate)
		return err
	}
	if numpy != nil {
		if err := timeNumpy(); err != nil {
			fmt.Println("No NumPy baseline:", err)
			numpy, numpyRates = nil, nil
		}
	}
	fmt.Printf("%-16s %11s %24s %24s %6s %6s %7s %7s\n",
		"", "moves/CPU s", "times NumPy", "times the earlier binary", "CPU s", "wall s", "peak MB", "disk MB")
	for _, s := range subjects {
		var rates, overNumpy, overEarlier, cpu, wall, peak, disk series
		for range *rounds {
			c, err := s.run(b.program)
			if err == nil && numpy != nil {
				err = timeNumpy()
				overNumpy = append(overNumpy, c.rate/numpyRates[len(numpyRates)-2:].median())
			}
			if err == nil && b.earlier != nil && !s.alone {
				var before cost
				before, err = s.run(b.earlier)
				overEarlier = append(overEarlier, before.cpu/c.cpu)
			}
			if err != nil {
				return err
			}
			rates, cpu, wall = append(rates, c.rate), append(cpu, c.cpu), append(wall, c.wall)
			peak, disk = append(peak, c.peakMB), append(disk, c.diskMB)
		}
		fmt.Printf("%-16s %11.0f %24v %24v %6.1f %6.1f %7.0f %7.0f\n", s.name, rates.median(),
			overNumpy, overEarlier, cpu.median(), wall.median(), slices.Max(peak), disk.median())
	}
	if numpy != nil {
		fmt.Printf("%-16s %11.0f (%.0f to %.0f)\n",
			"NumPy script", numpyRates.median(), slices.Min(numpyRates), slices.Max(numpyRates))
	}
	return nil
}

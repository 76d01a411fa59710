// Command bench measures whole Seiryoku processes beside the baselines, and prints ratios.
//
//	go run ./tools/bench -archive games.tgz
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	archive   = flag.String("archive", "../shared/corpus/cwi.tar.gz", "a .tar.gz of SGF records")
	baselines = flag.String("baselines", "../shared/tools", "a folder that may hold numpy_baseline.py and kernel_limit.c")
	python    = flag.String("python", "python3", "a Python with NumPy and PyArrow")
	rounds    = flag.Int("rounds", 3, "how often to repeat speed and workers, which print medians")
	parts     = flag.String("parts", "speed,workers", "what to measure: speed, workers, models, tune, tenfold")
)

// warm are the flags of a run that costs only the maps and counts.
func (b *bench) warm(more ...string) []string {
	return append([]string{"--ownership-from", b.cold.out, "--maps-every", "0", "--positions-every", "0"}, more...)
}

type bench struct {
	scratch, program string
	cold             cost
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := measure(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func measure() error {
	scratch, err := os.MkdirTemp("", "seiryoku-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{scratch: scratch, program: filepath.Join(scratch, "seiryoku.exe")}
	measures := map[string]func() error{
		"speed": b.speed, "workers": b.workers, "models": b.models, "tune": b.tune, "tenfold": b.tenfold,
	}
	names := strings.Split(*parts, ",")
	if slices.ContainsFunc(names, func(name string) bool { return measures[name] == nil }) || *rounds < 1 {
		return errors.New("-parts takes speed, workers, models, tune and tenfold, and -rounds at least 1")
	}
	build := exec.Command("go", "build", "-o", b.program, "github.com/seiryoku-go/seiryoku/cmd/seiryoku")
	if _, _, err := execute(build); err != nil {
		return err
	}
	version, _, err := execute(exec.Command(b.program, "--version"))
	if err != nil {
		return err
	}
	if b.cold, err = b.keep("cold", nil, "run", *archive); err != nil {
		return err
	}
	fmt.Printf("%s%d games, %d moves\n", version, b.cold.Counts.Games, b.cold.Counts.Moves)
	for _, name := range names {
		fmt.Println()
		if err := measures[name](); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) tune() error { return b.againstCold("tune", "tune", *archive) }

func (b *bench) tenfold() error {
	return b.againstCold("ten times the archive", append([]string{"run"}, slices.Repeat([]string{*archive}, 10)...)...)
}

// againstCold compares with the mean of a cold run before and one after, since a shared machine's speed drifts.
func (b *bench) againstCold(name string, arguments ...string) error {
	before, beforeErr := b.run(nil, "run", *archive)
	c, err := b.run(nil, arguments...)
	after, afterErr := b.run(nil, "run", *archive)
	if err := errors.Join(beforeErr, err, afterErr); err != nil {
		return err
	}
	fmt.Printf("%s: %.0f CPU s, %.1f times a cold run (%.0f before, %.0f after); peak %.0f MB\n",
		name, c.cpu, 2*c.cpu/(before.cpu+after.cpu), before.cpu, after.cpu, c.peakMB)
	return nil
}

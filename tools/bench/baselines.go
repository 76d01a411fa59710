package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/internal/input"
)

// numpyGames is about how many games the NumPy script gets. It holds every row in memory.
const numpyGames = 1000

// unpack writes every nth record of the archive to a new scratch folder.
func (b *bench) unpack(name string, every int) (string, error) {
	inputs, err := input.Locate(*archive)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(b.scratch, name)
	for f := range inputs.Files(input.Place{}) {
		if f.Skipped || (f.Number+1)%int64(every) != 0 {
			continue
		}
		path := filepath.Join(dir, fmt.Sprintf("%06d", f.Number/1000), fmt.Sprintf("%03d.sgf", f.Number%1000))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, f.Read().Data, 0o666); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// numpy readies the script on an even sample of the archive. It says why if it gives nil.
func (b *bench) numpy() func() (cost, error) {
	dir, err := b.unpack("numpy", int(b.cold.Counts.Files/numpyGames)+1)
	// These can keep OpenBLAS from the CPU's widest instructions, and halve the script's speed.
	if err := errors.Join(err, os.Unsetenv("OPENBLAS_CORETYPE"), os.Unsetenv("OPENBLAS_L2_SIZE")); err != nil {
		fmt.Println("No NumPy baseline:", err)
		return nil
	}
	return baseline(*python, "-B", "tools/bench/baseline.py", dir, filepath.Join(b.scratch, "numpy.parquet"))
}

// baseline runs a program that prints its own moves per CPU second.
func baseline(program string, arguments ...string) func() (cost, error) {
	return func() (cost, error) {
		stdout, c, err := execute(exec.Command(program, arguments...))
		if err == nil {
			c.rate, err = strconv.ParseFloat(strings.TrimSpace(string(stdout)), 64)
		}
		return c, err
	}
}

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// cost is what one process took, and what it printed.
type cost struct {
	// rate is in moves per CPU second.
	rate, cpu, wall, peakMB, diskMB float64
	out                             string

	Counts  folder.Counts
	Summary []struct {
		Target, Phase string
		Games         int64
		Accuracy      float64
	}
}

func execute(cmd *exec.Cmd) (stdout []byte, c cost, err error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if stdout, err = cmd.Output(); err != nil {
		lines := bytes.Split(bytes.TrimSpace(stderr.Bytes()), []byte("\n"))
		return nil, c, fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, lines[len(lines)-1])
	}
	state := cmd.ProcessState
	c.wall, c.cpu = time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds()
	if peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss"); peak.IsValid() { // Windows has none.
		c.peakMB = float64(peak.Int()) / 1e6
		if runtime.GOOS != "darwin" {
			c.peakMB *= 1024
		}
	}
	return stdout, c, nil
}

// program is a build of Seiryoku, with a cold run of its own for other jobs to start from.
type program struct {
	checkout, path, runs string
	cold                 cost
}

func newProgram(checkout, runs string) (*program, error) {
	p := &program{checkout: checkout, path: filepath.Join(runs, "seiryoku.exe"), runs: runs}
	if _, _, err := execute(exec.Command("go", "build", "-C", checkout, "-o", p.path, "./cmd/seiryoku")); err != nil {
		return nil, err
	}
	version, _, err := execute(exec.Command(p.path, "--version"))
	if err != nil {
		return nil, err
	}
	if p.cold, err = p.keep("cold", nil, "run", *archive); err != nil {
		return nil, err
	}
	counts := p.cold.Counts
	fmt.Printf("%s: %d games, %d moves, %.0f CPU s\n", bytes.TrimSpace(version), counts.Games, counts.Moves, p.cold.cpu)
	return p, nil
}

// warm gives the arguments of a run that costs only the maps and counts.
func (p *program) warm(input string, more ...string) []string {
	warm := []string{"run", input, "--ownership-from", p.cold.out, "--maps-every=0", "--positions-every=0"}
	return slices.Concat(warm, more)
}

// keep runs Seiryoku into a scratch folder of the given name.
func (p *program) keep(name string, env []string, arguments ...string) (cost, error) {
	out := filepath.Join(p.runs, name)
	cmd := exec.Command(p.path, append(arguments, "--json", "--out", out)...)
	cmd.Env = append(os.Environ(), env...)
	stdout, c, err := execute(cmd)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(stdout, &c); err != nil {
		return c, err
	}
	c.out, c.rate = out, float64(c.Counts.Moves)/c.cpu
	err = filepath.WalkDir(out, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			c.diskMB += float64(info.Size()) / 1e6
		}
		return err
	})
	return c, err
}

// run is keep for a folder that nothing else needs.
func (p *program) run(env []string, arguments ...string) (cost, error) {
	defer os.RemoveAll(filepath.Join(p.runs, "run"))
	return p.keep("run", env, arguments...)
}

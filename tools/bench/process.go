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
	"time"

	"github.com/seiryoku-go/seiryoku/internal/runstore"
)

// cost is what one process took, and what it printed.
type cost struct {
	// rate is in moves per CPU second.
	rate, cpu, wall, peakMB, diskMB float64
	out                             string

	Counts  runstore.Counts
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

// keep runs Seiryoku into a scratch folder of the given name.
func (b *bench) keep(name string, env []string, arguments ...string) (cost, error) {
	out := filepath.Join(b.scratch, name)
	cmd := exec.Command(b.program, append(arguments, "--json", "--out", out)...)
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
func (b *bench) run(env []string, arguments ...string) (cost, error) {
	defer os.RemoveAll(filepath.Join(b.scratch, "run"))
	return b.keep("run", env, arguments...)
}

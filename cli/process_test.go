//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/demo"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
	"github.com/seiryoku-go/seiryoku/internal/runtest"
)

// process is the real program running on the first few demo games.
type process struct {
	*exec.Cmd
	out    string
	stderr *bytes.Buffer
}

func someGames(t *testing.T, count int) string {
	dir := t.TempDir()
	names, _ := fs.Glob(demo.Games(), "*.sgf")
	for _, name := range names[:count] {
		data, _ := fs.ReadFile(demo.Games(), name)
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func newProcess(in, out string, wrapper ...string) process {
	words := append(wrapper, "seiryoku", "run", in, "--out", out, "--chunk-files", "2", "--workers", "2")
	p := process{exec.Command(words[0], words[1:]...), out, &bytes.Buffer{}}
	p.Stderr = p.stderr
	return p
}

func (p process) runUntil(signal syscall.Signal, write int) error {
	p.Env = append(os.Environ(), fmt.Sprintf("%s=%d %d", signalAtWrite, signal, write))
	return p.Run()
}

// resume runs to the end, and requires the rows of want and the committed parts untouched.
func resume(t *testing.T, in, out, want string) {
	t.Helper()
	committed := runtest.Parts(t, out)
	if p := newProcess(in, out); p.Run() != nil {
		t.Fatalf("cannot resume: %s", p.stderr)
	}
	runtest.SameRows(t, out, want)
	runtest.Untouched(t, out, committed)
}

func wholeRun(t *testing.T, in string) string {
	out := t.TempDir()
	resume(t, in, out, out)
	return out
}

func TestKilledAtAnyWrite(t *testing.T) {
	gametest.Slow(t)
	in := someGames(t, 5)
	want, kills := wholeRun(t, in), 0
	for write := 1; ; write += 7 {
		p := newProcess(in, t.TempDir())
		if p.runUntil(syscall.SIGKILL, write) == nil {
			break
		}
		if kills++; p.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
			t.Fatalf("write %d: %v: %s", write, p.ProcessState, p.stderr)
		}
		if _, err := folder.OpenComplete(p.out); err == nil {
			t.Fatalf("killed at write %d, the manifest says complete", write)
		}
		resume(t, in, p.out, want)
	}
	if kills < 20 {
		t.Errorf("only %d runs were killed", kills)
	}
}

func TestSignalsStopTheRunAndSayHowToResume(t *testing.T) {
	gametest.Slow(t)
	in := someGames(t, 12)
	want := wholeRun(t, in)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		p := newProcess(in, t.TempDir())
		if _ = p.runUntil(signal, 60); p.ProcessState.ExitCode() != exitFailed || !strings.Contains(p.stderr.String(), "to resume") {
			t.Errorf("%v: %v: %s", signal, p.ProcessState, p.stderr)
		}
		resume(t, in, p.out, want)
	}
}

func TestARealWriteErrorIsReportedAndResumed(t *testing.T) {
	gametest.Slow(t)
	in := someGames(t, 5)
	want := wholeRun(t, in)
	for _, blocks := range []int{1, 16, 100} { // The manifest, a part and the report are the first to outgrow these.
		p := newProcess(in, t.TempDir(), "sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks), "sh")
		if _ = p.Run(); p.ProcessState.ExitCode() != exitFailed || !strings.Contains(p.stderr.String(), "file too large") {
			t.Errorf("%d blocks: %v: %s", blocks, p.ProcessState, p.stderr)
		}
		resume(t, in, p.out, want)
	}
}

package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	longestLine = 16 << 20
	// exitGrace is how long a process has to leave by itself, and to let go of its pipes.
	exitGrace = time.Second
)

var errEnded = errors.New("the program ended")

// process is a running program. It is safe for concurrent use.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	// output is what it prints. lines, from its first call on, has that as trimmed lines, and is closed when it ends.
	output io.Reader
	lines  func() chan string
	// complaints and cause may be read only after end.
	complaints tail
	cause      error
	ending     sync.Once
	abandoned  atomic.Bool
}

// startProcess calls heard with the last lines of the standard error, whenever there is more.
func startProcess(words []string, heard func(lastWords string)) (*process, error) {
	p := &process{command: exec.Command(words[0], words[1:]...), complaints: tail{heard: heard}}
	p.command.Stderr, p.command.WaitDelay = &p.complaints, exitGrace
	leadGroup(p.command)
	var err error
	if p.input, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.output, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	p.lines = sync.OnceValue(func() chan string {
		lines := make(chan string)
		go func() {
			defer close(lines)
			scanner := bufio.NewScanner(p.output)
			scanner.Buffer(nil, longestLine)
			for scanner.Scan() {
				lines <- strings.TrimSpace(scanner.Text())
			}
		}()
		return lines
	})
	return p, p.command.Start()
}

// send writes a line in one piece, so that the lines of several goroutines do not mix.
func (p *process) send(line string) error {
	if _, err := io.WriteString(p.input, line+"\n"); err != nil {
		return errEnded
	}
	return nil
}

// during runs ask, and ends the process if ctx ends first, which frees any read or write that waits for it.
func (p *process) during(ctx context.Context, ask func(context.Context, *process) error) error {
	keep := context.AfterFunc(ctx, func() { p.end(context.Cause(ctx)) })
	err := ask(ctx, p)
	if !keep() {
		return context.Cause(ctx)
	}
	return err
}

// end kills the process and its children. The first cause is the one that every question under way gets.
func (p *process) end(cause error) {
	p.ending.Do(func() {
		p.abandoned.Store(true)
		p.cause = cause
		killGroup(p.command.Process)
		_ = p.command.Wait() // It closes the pipes, and the exit status stays in ProcessState.
		for range p.lines() {
		}
	})
}

// abandon ends the process after an error, and adds its name and last words to the error.
func (p *process) abandon(err error) error {
	p.end(err)
	err = p.cause
	if errors.Is(err, errEnded) {
		err = fmt.Errorf("%w (%v)", err, p.command.ProcessState)
	}
	if last := p.complaints.lastLines(); last != "" {
		err = fmt.Errorf("%w; its last output was %q", err, last)
	}
	return fmt.Errorf("%s: %w", p.command.Path, err)
}

// stop lets the process end by itself, as engines do when their input closes.
func (p *process) stop() {
	p.input.Close()
	impatience := time.AfterFunc(exitGrace, func() { p.end(errEnded) })
	for range p.lines() {
	}
	impatience.Stop()
	p.end(errEnded)
}

// tail keeps the end of what is written to it.
type tail struct {
	kept  []byte
	heard func(lastWords string)
}

func (t *tail) Write(data []byte) (int, error) {
	const most = 1000
	t.kept = append(t.kept, data...)
	t.kept = append(t.kept[:0], t.kept[max(len(t.kept)-most, 0):]...)
	t.heard(t.lastLines())
	return len(data), nil
}

func (t *tail) lastLines() string {
	lines := strings.Split(strings.TrimSpace(string(t.kept)), "\n")
	return strings.Join(strings.Fields(strings.Join(lines[max(len(lines)-5, 0):], " ")), " ")
}

package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

const (
	barInterval  = 100 * time.Millisecond
	lineInterval = time.Minute
	barSteps     = 1000
)

// meter shows progress: as a bar on a terminal, and as a line now and then elsewhere.
type meter struct {
	mutex    sync.Mutex
	out      io.Writer
	terminal bool
	// relay is set if another process draws the bar.
	relay progressRelay
	stage string
	// began is when the last stage was last heard of, and so when this one began.
	began, heard, shown time.Time
	bar                 *progressbar.ProgressBar
}

type progressRelay interface {
	ShowProgress(share float64, words string)
}

func newMeter(out io.Writer) *meter {
	m := &meter{out: out, heard: time.Now(), shown: time.Now()}
	m.relay, _ = out.(progressRelay)
	file, isFile := out.(*os.File)
	m.terminal = m.relay != nil || isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return m
}

func (m *meter) show(p pipeline.Progress) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	now := time.Now()
	if p.Stage != m.stage {
		m.clear()
		m.stage, m.began = p.Stage, m.heard
	}
	m.heard = now
	interval := lineInterval
	if m.terminal {
		interval = barInterval
	}
	if now.Sub(m.shown) < interval && (m.bar != nil || m.relay != nil || !m.terminal) {
		return
	}
	m.shown = now
	share := min(float64(p.Done)/float64(max(p.Total, 1)), 1)
	words := describeProgress(p, share, now.Sub(m.began))
	if m.relay != nil {
		m.relay.ShowProgress(share, words)
		return
	}
	if !m.terminal {
		fmt.Fprintf(m.out, "%.0f%% %s\n", 100*share, words)
		return
	}
	if m.bar == nil {
		m.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(m.out), progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	m.bar.Describe(words)
	_ = m.bar.Set(min(int(share*barSteps), barSteps-1)) // A full bar would stop drawing. Progress is not worth an error.
}

func describeProgress(p pipeline.Progress, share float64, elapsed time.Duration) string {
	words := fmt.Sprintf("%s: %d of %d", p.Stage, p.Done, p.Total)
	if p.Stage == "reading" {
		rate := int64(float64(p.Games) / max(elapsed.Seconds(), 1e-3))
		words = fmt.Sprintf("%s games, %s games/s", text.Thousands(p.Games), text.Thousands(rate))
	}
	if share > 0 {
		words += fmt.Sprintf(", %v left", time.Duration(float64(elapsed)*(1-share)/share).Round(time.Second))
	}
	return words
}

func (m *meter) say(message string) {
	m.finish()
	fmt.Fprintln(m.out, text.Printable(message))
}

func (m *meter) finish() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.clear()
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
		m.bar = nil
	}
}

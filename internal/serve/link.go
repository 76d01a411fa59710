// Package serve is the program's end of a call from the Python package, whose own end is _program.py.
// The two are built together, so nothing here is promised to other programs.
//
// They exchange [table.Message]s on standard input and output, each with a JSON header that names its kind.
//
//	from Python  request    the first: the models and slicings to add, a function's parameters, and what to draw
//	to Python    output     what the command prints
//	             notice     a line for stderr
//	             progress   a share and its words
//	             positions  a batch of a sample
//	             game       the arrays of one game
//	             model      positions for a function, answered by values, as with a model's own program
//	             slicing    a batch for a slicing, answered by values
//	from Python  stones     positions for the commands maps and judge, answered by values, and at last by end
//
// The job is cancelled when Python closes its end, or dies.
package serve

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Header is a message's JSON.
type Header = map[string]any

// Link is the connection. Its zero value is one that was never opened, as when a person runs the program.
type Link struct {
	request request
	heard   chan table.Message
	out     *bufio.Writer
	// telling keeps messages whole, and asking pairs a function's positions with its values.
	telling, asking sync.Mutex
}

// Open reads the request, and lets configs name Python's functions. hangUp is called once Python is gone.
func (l *Link) Open(ctx context.Context, in io.Reader, out io.Writer, hangUp func()) error {
	l.heard, l.out = make(chan table.Message), bufio.NewWriter(out)
	go func() {
		defer hangUp()
		for in := bufio.NewReader(in); ; {
			m, err := table.ReadMessage(in)
			if err != nil {
				return
			}
			l.heard <- m
		}
	}()
	if _, err := l.Hear(ctx, &l.request); err != nil {
		return err
	}
	return l.register()
}

// IsOpen reports whether Python is the caller.
func (l *Link) IsOpen() bool { return l.out != nil }

// Record is the text that stands in for a command's file, or nil.
func (l *Link) Record() []byte { return l.request.Record }

// Boards are those that Python wants drawn.
func (l *Link) Boards() []draw.Board { return l.request.Boards }

// Send sends a message. Any goroutine may call it.
func (l *Link) Send(m table.Message) error {
	l.telling.Lock()
	defer l.telling.Unlock()
	if err := m.Write(l.out); err != nil {
		return err
	}
	return l.out.Flush()
}

// tell sends a message that is only a header.
func (l *Link) tell(header Header) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	return l.Send(table.Message{Header: string(text)})
}

// ask is that of an engine.Remote.
func (l *Link) ask(ctx context.Context, request table.Message, accept func(table.Message) error) error {
	l.asking.Lock()
	var answer table.Message
	err := cmp.Or(ctx.Err(), l.Send(request))
	if err == nil {
		answer, err = l.Hear(ctx, &struct{}{})
	}
	l.asking.Unlock()
	if err != nil {
		return err
	}
	return accept(answer)
}

// Hear waits for the next message, and decodes its header.
func (l *Link) Hear(ctx context.Context, header any) (table.Message, error) {
	select {
	case m := <-l.heard:
		if err := json.Unmarshal([]byte(cmp.Or(m.Header, "{}")), header); err != nil {
			return m, fmt.Errorf("from Python: %w", err)
		}
		return m, nil
	case <-ctx.Done():
		return table.Message{}, ctx.Err()
	}
}

// Stream sends each write as a message of one kind.
type Stream struct {
	Link *Link
	Kind string
}

func (s Stream) Write(text []byte) (int, error) {
	return len(text), s.Link.tell(Header{"kind": s.Kind, "text": string(text)})
}

// ShowProgress has Python draw the bar.
func (s Stream) ShowProgress(share float64, words string) {
	_ = s.Link.tell(Header{"kind": "progress", "share": share, "text": words}) // If Python is gone, the job ends anyway.
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// GTP is a client of the Go Text Protocol, version 2 (Gunnar Farnebäck, 2002). It is not safe for concurrent use.
type GTP struct{ program }

const installGTP = "to use GNU Go, install it with `apt install gnugo`; its command is 'gnugo --mode gtp'"

// NewGTP checks that the program exists. The command is split into words, with quotes honoured, and no shell sees it.
func NewGTP(command string, patience Patience) (*GTP, error) {
	if strings.TrimSpace(command) == "" {
		return nil, fmt.Errorf("a GTP engine needs a command: %s", installGTP)
	}
	words, err := findCommand(command, installGTP)
	if err != nil {
		return nil, err
	}
	e := &GTP{program{words: words, patience: patience}}
	e.greet = func(_ context.Context, p *process) error {
		var said []string
		for _, question := range []string{"name", "version"} {
			answer, err := askGTP(p, question)
			if err != nil && !errors.Is(err, ErrRefused) {
				return err
			}
			said = append(said, answer...)
		}
		e.version = strings.Join(said, " ")
		return nil
	}
	return e, nil
}

// Ask gives the words of the answer to a command. An answer that starts with "?" wraps ErrRefused.
func (e *GTP) Ask(ctx context.Context, command string) (words []string, err error) {
	err = e.talk(ctx, func(_ context.Context, p *process) (err error) {
		words, err = askGTP(p, command)
		return err
	})
	return words, err
}

// AskAbout sets a position up, and gives the words of the answer to a command that the engine must know.
func (e *GTP) AskAbout(ctx context.Context, position Position, command string) (words []string, err error) {
	if err := position.Check(); err != nil {
		return nil, err
	}
	err = e.talk(ctx, func(_ context.Context, p *process) (err error) {
		if err := setUp(p, position); err != nil {
			return err
		}
		words, err = askGTP(p, command)
		if failure, refused := errors.AsType[*gtpFailure](err); refused && failure.message == "unknown command" {
			return fmt.Errorf("%w: %s", ErrUnusable, failure.Error())
		} else if refused { // It took the position, so this is no lasting refusal.
			return errors.New(failure.Error())
		}
		return err
	})
	return words, err
}

// setUp plays the stones of the next player first, so that the engine knows whose turn it is.
func setUp(p *process, position Position) error {
	size := position.Size
	commands := []string{fmt.Sprintf("boardsize %d", size.Width), "clear_board", fmt.Sprintf("komi %g", position.komi())}
	if size.Width != size.Height { // GTP itself has only squares. KataGo knows this extension.
		commands[0] = fmt.Sprintf("rectangular_boardsize %d %d", size.Width, size.Height)
	}
	for _, color := range []board.Color{position.ToMove, -position.ToMove} {
		for point, stone := range position.Stones {
			if stone == color {
				commands = append(commands, "play "+board.ColorLetter(color)+" "+board.VertexName(size, board.Point(point)))
			}
		}
	}
	for _, command := range commands {
		if _, err := askGTP(p, command); err != nil {
			return err
		}
	}
	// With this extension, GNU Go and KataGo forget what they read in earlier positions.
	return offerGTP(p, "clear_cache")
}

// gtpFailure is a well-formed answer that starts with a question mark.
type gtpFailure struct{ command, message string }

func (f *gtpFailure) Error() string { return fmt.Sprintf("%q got %.80q", f.command, "? "+f.message) }
func (f *gtpFailure) Unwrap() error { return ErrRefused }

// offerGTP sends a command that the engine is free to refuse.
func offerGTP(p *process, command string) error {
	if _, err := askGTP(p, command); !errors.Is(err, ErrRefused) {
		return err
	}
	return nil
}

// askGTP gives the words of the answer, which starts with = or ? and ends with an empty line.
func askGTP(p *process, command string) (words []string, err error) {
	if err := p.send(command); err != nil {
		return nil, err
	}
	var status byte
	for line := range p.lines() {
		switch {
		case line == "" && status == '?':
			return nil, &gtpFailure{command: command, message: strings.Join(words, " ")}
		case line == "" && status == '=':
			return words, nil
		case line == "":
		case len(words) > board.MaxSide*board.MaxSide:
			return nil, fmt.Errorf("the answer to %q does not end", command)
		case status == 0 && line[0] != '=' && line[0] != '?':
			return nil, fmt.Errorf("%.80q is not a GTP answer", line)
		case status == 0:
			status, line = line[0], line[1:]
		}
		words = append(words, strings.Fields(line)...)
	}
	return nil, errEnded
}

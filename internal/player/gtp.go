package player

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// The failures. The protocol fixes the words of the first four.
var (
	errUnknownCommand   = errors.New("unknown command")
	errUnacceptableSize = errors.New("unacceptable size")
	errIllegalMove      = errors.New("illegal move")
	errCannotUndo       = errors.New("cannot undo")
	errSyntax           = board.ErrVertex
	errNotEmpty         = errors.New("board not empty")
	errStoneCount       = errors.New("invalid number of stones")
	errVertexList       = errors.New("bad vertex list")
)

const maxLine = 1 << 20

// Serve plays as the options say, speaking version 2 of the Go Text Protocol
// (Gunnar Farnebäck, draft 2, 2002) until quit, the end of in, or the end of ctx.
// The same seed and commands give the same answers.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	p, err := newPlayer(ctx, options.Spec, options.Seed)
	if err != nil {
		return err
	}
	defer job.Models{p.model}.Close()
	p.policy = options.Policy
	commands := p.commands(options.Version)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// A read cannot be interrupted, so it runs apart.
	lines, scanner := make(chan string), bufio.NewScanner(in)
	scanner.Buffer(nil, maxLine)
	go feed(ctx, scanner, lines)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, more := <-lines:
			if !more {
				return readError(scanner.Err())
			}
			if quit, err := answer(out, commands, line); quit || err != nil {
				return err
			}
		}
	}
}

// feed closes lines only when the input has ended.
func feed(ctx context.Context, scanner *bufio.Scanner, lines chan<- string) {
	for scanner.Scan() {
		select {
		case lines <- scanner.Text():
		case <-ctx.Done():
			return
		}
	}
	close(lines)
}

func readError(err error) error {
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("a GTP command is longer than %d bytes", maxLine)
	}
	return err
}

func answer(out io.Writer, commands map[string]command, line string) (quit bool, err error) {
	words := split(line)
	if len(words) == 0 {
		return false, nil
	}
	id := ""
	if strings.Trim(words[0], "0123456789") == "" {
		id, words = words[0], words[1:]
	}
	status := "="
	result, failure := execute(commands, words)
	if failure != nil {
		status, result = "?", failure.Error()
	}
	_, err = fmt.Fprintf(out, "%s%s %s\n\n", status, id, result)
	return failure == nil && words[0] == "quit", err
}

func execute(commands map[string]command, words []string) (string, error) {
	if len(words) == 0 {
		return "", errUnknownCommand
	}
	c, known := commands[words[0]]
	if !known {
		return "", errUnknownCommand
	}
	if len(words)-1 < c.arguments {
		return "", errSyntax
	}
	return c.run(words[1:])
}

// split drops control characters and comments, as the protocol asks.
func split(line string) []string {
	line, _, _ = strings.Cut(line, "#")
	return strings.Fields(strings.Map(func(r rune) rune {
		if r != '\t' && (r < ' ' || r == 127) {
			return -1
		}
		return r
	}, line))
}

func parseInt(word string) (int, error) {
	n, err := strconv.ParseUint(word, 10, 31)
	if err != nil {
		return 0, errSyntax
	}
	return int(n), nil
}

func parseColor(word string) (board.Color, error) {
	switch strings.ToLower(word) {
	case "b", "black":
		return board.Black, nil
	case "w", "white":
		return board.White, nil
	}
	return board.Empty, errSyntax
}

// parseVertex words a point off the board as the protocol asks.
func parseVertex(size board.Size, word string) (board.Point, error) {
	p, err := board.ParseVertex(size, word)
	if errors.Is(err, board.ErrOffBoard) {
		return p, errIllegalMove
	}
	return p, err
}

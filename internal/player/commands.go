package player

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/draw"
)

// command changes nothing when it fails.
type command struct {
	// arguments is the least number that run needs.
	arguments int
	run       func(args []string) (string, error)
}

func (p *player) commands(version string) map[string]command {
	constant := func(text string) command {
		return command{0, func([]string) (string, error) { return text, nil }}
	}
	var all map[string]command
	all = map[string]command{
		"protocol_version": constant("2"),
		"name":             constant("Kidou Senshi Random"),
		"version":          constant(strings.Join(strings.Fields(version), " ")),
		"quit":             constant(""),
		"known_command": {1, func(args []string) (string, error) {
			_, known := all[args[0]]
			return strconv.FormatBool(known), nil
		}},
		"list_commands": {0, func([]string) (string, error) {
			return strings.Join(slices.Sorted(maps.Keys(all)), "\n"), nil
		}},
		"boardsize":           {1, p.boardsize},
		"clear_board":         {0, p.clearBoard},
		"komi":                {1, p.komi},
		"play":                {2, p.playMove},
		"genmove":             {1, p.genmove},
		"undo":                {0, func([]string) (string, error) { return "", p.undo() }},
		"showboard":           {0, p.showboard},
		"fixed_handicap":      {1, p.fixedHandicap},
		"place_free_handicap": {1, p.placeFreeHandicap},
		"set_free_handicap":   {0, p.setFreeHandicap},
	}
	return all
}

func (p *player) boardsize(args []string) (string, error) {
	side, err := parseInt(args[0])
	if err != nil {
		return "", err
	}
	return "", p.resize(side)
}

func (p *player) clearBoard([]string) (string, error) {
	p.Clear()
	p.past = nil
	return "", nil
}

// komi is only passed on to the model: the player never counts.
func (p *player) komi(args []string) (string, error) {
	komi, err := strconv.ParseFloat(args[0], 32)
	if err != nil {
		return "", errSyntax
	}
	p.situation.Komi, p.situation.HasKomi = komi, true
	return "", nil
}

func (p *player) playMove(args []string) (string, error) {
	color, err := parseColor(args[0])
	if err != nil {
		return "", err
	}
	point, err := parseVertex(p.Size(), args[1])
	if err != nil {
		return "", err
	}
	if !p.accepts(color, point) {
		return "", errIllegalMove
	}
	return "", p.play(color, point)
}

func (p *player) genmove(args []string) (string, error) {
	color, err := parseColor(args[0])
	if err != nil {
		return "", err
	}
	point, err := p.choose(color)
	if err != nil {
		return "", err
	}
	return board.VertexName(p.Size(), point), p.play(color, point)
}

func (p *player) showboard([]string) (string, error) {
	next := board.Black
	if len(p.past) > 0 {
		next = -p.past[len(p.past)-1].mover
	}
	values, err := p.values(next)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = draw.Text(&text, draw.Board{Size: p.Size(), Stones: p.Stones(), Values: values, Last: board.Pass})
	return "\n" + strings.TrimSuffix(text.String(), "\n"), err
}

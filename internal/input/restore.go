package input

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// Restored is a game rebuilt from a run's tables. Record lacks only the record's territory marks.
type Restored struct {
	Row    *folder.Game
	Record *game.Game
	Replay *game.Replay
}

// Restore visits the wanted games of one part of the table games. The Replay is valid during the visit.
func Restore(f *folder.Folder, part folder.Part, wanted func(*folder.Game) bool, visit func(Restored) error) error {
	var kept []folder.Game
	games, hasMoves := map[int64]*game.Game{}, false
	err := folder.Read(part, func(rows []folder.Game) error {
		for i := range rows {
			if row := &rows[i]; wanted(row) {
				fillInput(f, row)
				kept, games[row.GameID] = append(kept, *row), setUp(row)
				hasMoves = hasMoves || row.MoveCount > 0
			}
		}
		return nil
	})
	if err == nil && hasMoves {
		err = readMoves(f.Part(folder.Moves.Name, part.Number), games)
		if errors.Is(err, fs.ErrNotExist) {
			return f.TableGone(folder.Moves.Name)
		}
	}
	var replay game.Replay
	for i := 0; i < len(kept) && err == nil; i++ {
		row, g := &kept[i], games[kept[i].GameID]
		if replay.Load(g) != nil || len(g.Moves) != int(row.MoveCount) {
			return fmt.Errorf("%s is damaged: its moves do not give game %d", f.Dir, row.GameID)
		}
		if row.Cohort != "" && len(row.Ownership) != g.Size.Points() {
			return fmt.Errorf("%s is damaged: game %d has no ownership for its board", f.Dir, row.GameID)
		}
		err = visit(Restored{row, g, &replay})
	}
	return err
}

// ScanGames visits the rows of games, with the given columns, source and input filled in.
func ScanGames(f *folder.Folder, visit func(*folder.Game) error, columns ...string) error {
	return folder.Scan(f, folder.Games, func(rows []folder.Game) error {
		for i := range rows {
			fillInput(f, &rows[i])
			if err := visit(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	}, append(slices.Clip(columns), "source", "input")...)
}

func fillInput(f *folder.Folder, row *folder.Game) {
	if row.Input == "" {
		row.Input = folder.EarlierInput(f.Manifest.Inputs.Paths, row.Source)
	}
}

// FirstGame visits the first game that is wanted, and reports whether there is one.
func FirstGame(f *folder.Folder, wanted func(*folder.Game) bool, visit func(Restored) error) (found bool, err error) {
	isFirst := func(row *folder.Game) bool {
		first := !found && wanted(row)
		found = found || first
		return first
	}
	parts, err := f.Parts(folder.Games.Info)
	for i := 0; i < len(parts) && err == nil && !found; i++ {
		err = Restore(f, parts[i], isFirst, visit)
	}
	return found, err
}

func readMoves(part folder.Part, games map[int64]*game.Game) error {
	return folder.Read(part, func(rows []folder.Move) error {
		var g *game.Game
		for i := range rows {
			row := &rows[i]
			if i == 0 || row.GameID != rows[i-1].GameID {
				g = games[row.GameID]
			}
			if g != nil {
				move := game.Move{Color: row.Color, Point: board.Pass}
				if row.X.Valid {
					move.Point = g.Size.Point(int(row.X.Value), int(row.Y.Value))
				}
				g.Moves = append(g.Moves, move)
			}
		}
		return nil
	}, "game_id", "color", "x", "y")
}

func setUp(row *folder.Game) *game.Game {
	g := row.Header()
	for _, p := range row.SetupBlack {
		g.Setup = append(g.Setup, game.Placement{Color: board.Black, Point: p})
	}
	for _, p := range row.SetupWhite {
		g.Setup = append(g.Setup, game.Placement{Color: board.White, Point: p})
	}
	for later := row.LaterSetup; len(later) >= 3; later = later[3:] {
		placement := game.Placement{AfterMove: int(later[0]), Color: board.Color(later[1]), Point: board.Point(later[2])}
		g.Setup = append(g.Setup, placement)
	}
	return g
}

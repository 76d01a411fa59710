package input

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/parallel"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Restored is a game rebuilt from a run's tables. Record lacks only the record's territory marks.
type Restored struct {
	Row    *folder.Game
	Record *game.Game
	Replay *game.Replay
}

// recordColumns are those that a game's moves and stones are rebuilt from.
var recordColumns = []string{"game_id", "board_width", "board_height", "move_count", "setup_black", "setup_white", "later_setup"}

// Restore visits the wanted games of one part of the table games. The Replay is valid during the visit.
// If columns are named, a row has only those and what its moves need.
func Restore(f *folder.Folder, part folder.Part, wanted func(*folder.Game) bool, visit func(Restored) error, columns ...string) error {
	if columns != nil {
		columns = slices.Concat(columns, recordColumns)
	}
	var kept []folder.Game
	var games []*game.Game
	var moves []table.Span
	var passed int64 // The table moves has those of each game in turn.
	err := folder.Read(part, func(rows []folder.Game) error {
		for i := range rows {
			row := &rows[i]
			own := table.Span{First: passed, End: passed + int64(row.MoveCount)}
			if passed = own.End; wanted(row) {
				f.FillIn(row)
				kept, games = append(kept, *row), append(games, setUp(row))
				if row.MoveCount > 0 {
					moves = append(moves, own)
				}
			}
		}
		return nil
	}, columns...)
	if err == nil && moves != nil {
		movesPart := f.Part(folder.Moves.Name, part.Number)
		movesPart.Only = moves
		err = readMoves(movesPart, kept, games)
		if errors.Is(err, fs.ErrNotExist) {
			return f.TableGone(folder.Moves.Name)
		}
	}
	var replay game.Replay
	for i := 0; i < len(kept) && err == nil; i++ {
		row, g := &kept[i], games[i]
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

// RestoreAll is Restore for every part, on so many workers. wanted takes a game_id, and is nil for all games.
func RestoreAll(ctx context.Context, f *folder.Folder, workers int, wanted func(id int64) bool,
	visit func(worker int, found Restored) error, columns ...string,
) error {
	parts, err := f.Parts(folder.Games.Info)
	if err != nil {
		return err
	}
	return parallel.Each(ctx, workers, len(parts), func(ctx context.Context, worker, i int) error {
		isWanted := func(row *folder.Game) bool { return ctx.Err() == nil && (wanted == nil || wanted(row.GameID)) }
		return Restore(f, parts[i], isWanted, func(found Restored) error { return visit(worker, found) }, columns...)
	})
}

// ScanGames visits the rows of games, with the given columns filled in. The column input needs source.
func ScanGames(f *folder.Folder, visit func(*folder.Game) error, columns ...string) error {
	return folder.Scan(f, folder.Games, func(rows []folder.Game) error {
		for i := range rows {
			f.FillIn(&rows[i])
			if err := visit(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	}, columns...)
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

// readMoves takes a part that gives the moves of just these games.
func readMoves(part folder.Part, rows []folder.Game, games []*game.Game) error {
	type move struct {
		Color board.Color       `column:"color"`
		X     table.Null[int32] `column:"x"`
		Y     table.Null[int32] `column:"y"`
	}
	return folder.Read(part, func(moves []move) error {
		for len(games[0].Moves) >= int(rows[0].MoveCount) {
			rows, games = rows[1:], games[1:]
		}
		g := games[0]
		g.Moves = slices.Grow(g.Moves, len(moves))
		for _, m := range moves { // A batch never spans two games.
			point := board.Pass
			if m.X.Valid {
				point = g.Size.Point(int(m.X.Value), int(m.Y.Value))
			}
			g.Moves = append(g.Moves, game.Move{Color: m.Color, Point: point})
		}
		return nil
	})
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

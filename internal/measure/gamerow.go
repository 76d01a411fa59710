package measure

import (
	"slices"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/table"
	"github.com/seiryoku-go/seiryoku/internal/verdict"
)

// gameRow has the columns that come from the record.
func gameRow(item input.Item, replay *game.Replay) folder.Game {
	g := item.Game
	row := folder.Game{
		GameID: item.ID, Source: item.Source, GameIndex: item.Index(), Fingerprint: g.Fingerprint().String(),
		BoardWidth: int32(g.Size.Width), BoardHeight: int32(g.Size.Height),
		BlackPlayer: g.BlackPlayer, WhitePlayer: g.WhitePlayer, BlackRank: g.BlackRank, WhiteRank: g.WhiteRank,
		Event: g.Event, Date: g.Date, Year: table.Maybe(int32(g.Year), g.Year != 0),
		Komi: table.Maybe(g.Komi, g.HasKomi), Handicap: int32(g.Handicap), Rules: g.Rules,
		ResultRaw: g.Result.Raw, Winner: g.Result.Winner, Ending: g.Result.Ending,
		Margin: table.Maybe(g.Result.Margin, g.Result.HasMargin), RecordedLead: table.Maybe(g.Result.Lead()),
		MoveCount: int32(len(g.Moves)), FinalStones: slices.Clone(replay.Final()), Warnings: g.Warnings,
		Input: item.Input,
	}
	var sum, stones int32
	for _, stone := range row.FinalStones {
		sum, stones = sum+int32(stone), stones+int32(stone&1)
	}
	row.BlackStones, row.WhiteStones = (stones+sum)/2, (stones-sum)/2
	if len(g.Setup) > 0 {
		addSetup(&row, g, replay)
	}
	return row
}

func setVerdict(row *folder.Game, g *game.Game, v *verdict.Verdict) {
	row.ComputedLead, row.GameOwnership, row.Warnings = table.Maybe(v.Lead(g)), v.Columns(), g.Warnings
	if v.Warning != "" {
		row.Warnings = append(slices.Clip(g.Warnings), v.Warning)
	}
}

// lostLead is the part of a stored game's computed lead that rests on what the tables do not hold, such as free moves.
func lostLead(item input.Item) float64 {
	stored := verdict.Stored(&item.Row.GameOwnership)
	if lead, known := stored.Lead(item.Game); known && item.Row.ComputedLead.Valid {
		return item.Row.ComputedLead.Value - lead
	}
	return 0
}

// setDerived fills in the columns that follow from others, and that the row of an earlier release lacks.
func (w *Worker) setDerived(row *folder.Game, g *game.Game) {
	numbers := func(spelling string) (table.Null[int32], table.Null[bool]) {
		r := w.ranks.Parse(spelling)
		return table.Maybe(int32(r.Dan), r.HasDan), table.Maybe(r.Pro, r.HasPro)
	}
	row.BlackDan, row.BlackPro = numbers(g.BlackRank)
	row.WhiteDan, row.WhitePro = numbers(g.WhiteRank)
	if trimmed := g.Trimmed(); len(trimmed.Moves) < len(g.Moves) {
		row.TrimmedFingerprint = trimmed.Fingerprint().String()
	}
}

func addSetup(row *folder.Game, g *game.Game, replay *game.Replay) {
	for p, stone := range replay.Position(0) {
		switch stone {
		case board.Black:
			row.SetupBlack = append(row.SetupBlack, board.Point(p))
		case board.White:
			row.SetupWhite = append(row.SetupWhite, board.Point(p))
		}
	}
	for _, later := range g.Setup {
		if later.AfterMove > 0 {
			row.LaterSetup = append(row.LaterSetup, int32(later.AfterMove), int32(later.Color), int32(later.Point))
		}
	}
}

func (w *Worker) addMoves(item input.Item, rows *Rows) {
	moves := folder.Moves.Extend(&rows.Batch, len(item.Game.Moves))
	for i, move := range item.Game.Moves {
		moves[i] = folder.Move{GameID: item.ID, Move: int32(i + 1), Color: move.Color}
		if move.Point != board.Pass {
			x, y := w.size.XY(move.Point)
			moves[i].X, moves[i].Y = table.Some(int32(x)), table.Some(int32(y))
			moves[i].Captures = int32(w.replay.Captures(i + 1))
		}
	}
}

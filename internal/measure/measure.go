// Package measure turns one game at a time into its rows. A Worker writes the tables that hold the games themselves,
// and calls each registered Measure for the rest. The measures are in the packages below this one.
package measure

import (
	"cmp"
	"context"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/score"
)

// Measure is something that a run measures in every game. Share is what its summaries need to know of one game.
// It is a row type, as for folder.Declare, and may embed Subject.
type Measure[Share any] struct {
	Name string
	// Tables are all that it writes. A run that does not want the measure has them empty.
	Tables []*folder.Info
	// Wanted is nil for a measure that every run takes.
	Wanted func(configs.Config) bool
	// BytesPerMove is about the memory of its rows.
	BytesPerMove func(*job.Job) int
	// Start gives a meter for one worker and one board size.
	Start func(*job.Job, board.Size) (Meter[Share], error)
	// Summarise adds the rows that pool games, once all are measured.
	Summarise func(j *job.Job, shares Shares[Share], out *folder.Batch) error
	// Page adds to the document of any folder. If that is a study's, the study has had its say already.
	Page func(*report.Document)
}

// Meter adds one game's rows to a batch, and gives its share.
type Meter[Share any] func(ctx context.Context, g *Game, out *folder.Batch) (Share, error)

// Game is the game that is being measured. It is valid during the call of a Meter.
type Game struct {
	Row    *folder.Game
	Record *game.Game
	Played *score.Game
	// Sheet is loaded with the position after every move. Cursors is indexed by model_id.
	Sheet   *score.Sheet
	Cursors []*score.Cursor
}

// Subject is what most summaries need to know of a game's row.
type Subject struct {
	Fingerprint []byte `column:"fingerprint,binary"`
	Width       int32  `column:"board_width"`
	Height      int32  `column:"board_height"`
	Cohort      string `column:"cohort"`
}

// Subject describes the game for a share.
func (g *Game) Subject() Subject {
	fingerprint, _ := game.ParseFingerprint(g.Row.Fingerprint) // The worker has checked it.
	return Subject{fingerprint[:], g.Row.BoardWidth, g.Row.BoardHeight, g.Row.Cohort}
}

// Size is the game's board.
func (s Subject) Size() board.Size { return board.Size{Width: int(s.Width), Height: int(s.Height)} }

// Key is the game's key for a stats.Bootstrap.
func (s Subject) Key() game.Fingerprint { return game.Fingerprint(s.Fingerprint) }

// LargerFirst is the order of board sizes in summaries.
func LargerFirst(a, b board.Size) int {
	return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(b.Width, a.Width))
}

// Entry is a registered Measure, whatever its type of share.
type Entry struct {
	Tables []*folder.Info
	Wanted func(configs.Config) bool
	Page   func(*report.Document)
	// Summarise adds the measure's summaries of a run's games.
	Summarise func(j *job.Job, games *Staged, out *folder.Batch) error

	bytesPerMove func(*job.Job) int
	start        func(*job.Job, board.Size) (meter, error)
}

// meter is a Meter that stages its share.
type meter func(context.Context, *Game, *folder.Batch) error

var registered []Entry

// All lists the measures in the order in which they were registered.
func All() []Entry { return registered }

// Register adds a measure to every run. Call it while the program is initialised.
func Register[Share any](m Measure[Share]) {
	staged := folder.DeclareStaged[Share](m.Name)
	registered = append(registered, Entry{
		Tables: m.Tables, Page: m.Page, bytesPerMove: m.BytesPerMove,
		Wanted: func(c configs.Config) bool { return m.Wanted == nil || m.Wanted(c) },
		Summarise: func(j *job.Job, games *Staged, out *folder.Batch) error {
			return m.Summarise(j, Shares[Share]{games, staged}, out)
		},
		start: func(j *job.Job, size board.Size) (meter, error) {
			measure, err := m.Start(j, size)
			return func(ctx context.Context, g *Game, out *folder.Batch) error {
				share, err := measure(ctx, g, out)
				staged.Add(out, share)
				return err
			}, err
		},
	})
}

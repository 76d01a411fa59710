package input

import (
	"errors"
	"fmt"

	"github.com/seiryoku-go/seiryoku/internal/archive"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

// Shelf is a stored run as an input.
type Shelf struct {
	Pieces []Piece
	// Numbers is how many file numbers its game_ids take.
	Numbers int64
	// names has the values of its column input, each with the one that a job which reads it gives.
	names map[string]string
}

// Piece is some games and rejects of a stored run, which stand in for a record file.
type Piece struct {
	// Bytes is its size on disk, and Items the number that Load gives.
	Bytes, Items int64
	Load         func() ([]Item, error)
}

// ErrStoredRun marks the Err of an Item that stands for a piece which cannot be loaded.
// Unlike a bad record, that must end a job, since it loses games that were read well.
var ErrStoredRun = errors.New("cannot read the stored run")

// StoredGame is the item that a row of a run's games came from.
func StoredGame(f *folder.Folder, found Restored) Item {
	row := found.Row
	return Item{
		ID: row.GameID, Input: row.Input, Source: row.Source, Game: found.Record, Row: row, Seed: f.Manifest.Config.Seed,
		index: int64(row.GameIndex),
	}
}

// StoredReject is the item that a row of rejects came from.
func StoredReject(row folder.Reject) Item {
	refusal := &archive.Error{Reason: row.Reason, Message: row.Message}
	return Item{Source: row.Source, Err: refusal, index: int64(row.GameIndex)}
}

// unshelve makes f each piece of a stored run in turn, unloaded, and reports whether to go on.
// No piece begins a record file, so none counts as one.
func (f *File) unshelve(shelf *Shelf, yield func(File) bool) bool {
	f.SourceFirstFile, f.SourceFirstPiece = f.Number, f.Piece
	for i := range shelf.Pieces {
		piece := &shelf.Pieces[i]
		if !yield(File{
			Place: f.Place, Number: f.Number, Piece: f.Piece, Continues: true, Bytes: piece.Bytes,
			content: &content{}, stored: piece,
		}) {
			return false
		}
		f.Piece++
	}
	f.Number += shelf.Numbers
	return true
}

// storedItems numbers a stored run's games after those of the inputs before it.
func (f File) storedItems(yield func(Item) bool) {
	items, err := f.stored.Load()
	if err != nil {
		items = []Item{{Err: fmt.Errorf("%w: %w", ErrStoredRun, err)}}
	}
	for _, item := range items {
		if item.Row != nil {
			item.ID += f.Number << IndexBits
			item.Row.GameID = item.ID
		}
		if !yield(item) {
			return
		}
	}
}

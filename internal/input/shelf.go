package input

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// ShelfOf gives a complete run's games and rejects as an input of another run: a piece for each of its chunks.
func ShelfOf(f *folder.Folder) (*Shelf, error) {
	chunks := map[int64]*chunk{}
	for _, t := range []*folder.Info{folder.Games.Info, folder.Rejects.Info} {
		parts, err := f.Parts(t)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			if chunks[part.Number] == nil {
				chunks[part.Number] = &chunk{folder: f, parts: map[*folder.Info]folder.Part{}}
			}
			if err := chunks[part.Number].add(t, part); err != nil {
				return nil, err
			}
		}
	}
	shelf := &Shelf{Numbers: f.Manifest.Counts.Files}
	var lastGames folder.Part
	for _, number := range slices.Sorted(maps.Keys(chunks)) {
		c := chunks[number]
		shelf.Pieces = append(shelf.Pieces, Piece{Bytes: c.bytes, Items: c.rows, Load: c.load})
		if part, found := c.parts[folder.Games.Info]; found {
			lastGames = part
		}
	}
	return shelf, folder.Read(lastGames, func(rows []folder.Game) error {
		for _, row := range rows {
			shelf.Numbers = max(shelf.Numbers, row.GameID>>IndexBits+1)
		}
		return nil
	}, "game_id")
}

// chunk has its part of games, of rejects, or both.
type chunk struct {
	folder      *folder.Folder
	parts       map[*folder.Info]folder.Part
	bytes, rows int64
}

func (c *chunk) add(t *folder.Info, part folder.Part) error {
	info, err := os.Stat(part.Path)
	if err != nil {
		return err
	}
	if err := part.Verify(); err != nil {
		return err
	}
	rows, err := table.Count(part.File)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", part.Path, err)
	}
	c.parts[t], c.bytes, c.rows = part, c.bytes+info.Size(), c.rows+rows
	return nil
}

func (c *chunk) load() (items []Item, err error) {
	if part, found := c.parts[folder.Games.Info]; found {
		all := func(*folder.Game) bool { return true }
		err = Restore(c.folder, part, all, func(g Restored) error {
			items = append(items, StoredGame(g.Row, g.Record))
			return nil
		})
	}
	if part, found := c.parts[folder.Rejects.Info]; found && err == nil {
		err = folder.Read(part, func(rows []folder.Reject) error {
			for _, row := range rows {
				items = append(items, StoredReject(row))
			}
			return nil
		})
	}
	return items, err
}

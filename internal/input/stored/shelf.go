package stored

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/input/records"
	"github.com/seiryoku-go/seiryoku/internal/store/runstore"
	"github.com/seiryoku-go/seiryoku/internal/store/schema"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Shelf gives a complete run's games and rejects as an input of another run: a piece for each of its chunks.
func Shelf(f *runstore.Folder) (*records.Shelf, error) {
	chunks := map[int64]*chunk{}
	for _, t := range []*schema.Info{schema.Games.Info, schema.Rejects.Info} {
		parts, err := f.Parts(t)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			if chunks[part.Number] == nil {
				chunks[part.Number] = &chunk{folder: f, parts: map[*schema.Info]runstore.Part{}}
			}
			if err := chunks[part.Number].add(t, part); err != nil {
				return nil, err
			}
		}
	}
	shelf := &records.Shelf{Numbers: f.Manifest.Counts.Files}
	var lastGames runstore.Part
	for _, number := range slices.Sorted(maps.Keys(chunks)) {
		c := chunks[number]
		shelf.Pieces = append(shelf.Pieces, records.Piece{Bytes: c.bytes, Items: c.rows, Load: c.load})
		if part, found := c.parts[schema.Games.Info]; found {
			lastGames = part
		}
	}
	return shelf, runstore.Read(lastGames, func(rows []schema.Game) error {
		for _, row := range rows {
			shelf.Numbers = max(shelf.Numbers, row.GameID>>records.IndexBits+1)
		}
		return nil
	}, "game_id")
}

// chunk has its part of games, of rejects, or both.
type chunk struct {
	folder      *runstore.Folder
	parts       map[*schema.Info]runstore.Part
	bytes, rows int64
}

func (c *chunk) add(t *schema.Info, part runstore.Part) error {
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

func (c *chunk) load() (items []records.Item, err error) {
	if part, found := c.parts[schema.Games.Info]; found {
		all := func(*schema.Game) bool { return true }
		err = Restore(c.folder, part, all, func(g Game) error {
			items = append(items, records.StoredGame(g.Row, g.Record))
			return nil
		})
	}
	if part, found := c.parts[schema.Rejects.Info]; found && err == nil {
		err = runstore.Read(part, func(rows []schema.Reject) error {
			for _, row := range rows {
				items = append(items, records.StoredReject(row))
			}
			return nil
		})
	}
	return items, err
}

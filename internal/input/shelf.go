package input

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// ShelfOf gives a complete run's games and rejects as an input of another run: a piece for each of its chunks.
func ShelfOf(f *folder.Folder) (*Shelf, error) {
	shelf, chunks := &Shelf{Numbers: f.Manifest.Counts.Files}, map[int64]*chunk{}
	for _, t := range []*folder.Info{folder.Games.Info, folder.Rejects.Info} {
		parts, err := f.Parts(t)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			if chunks[part.Number] == nil {
				chunks[part.Number] = &chunk{folder: f, shelf: shelf, parts: map[*folder.Info]folder.Part{}}
			}
			if err := chunks[part.Number].add(t, part); err != nil {
				return nil, err
			}
		}
	}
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

// TellApart renames the inputs of stored runs where another path has one of the same name, so that the column
// input never merges two. The new name ends in the run's own, or else in its place among the paths.
func (in Inputs) TellApart(runs map[int]*folder.Folder) error {
	uses, runNames := map[string]int{}, map[string]int{}
	for index, path := range in.Paths {
		shelf := in.Shelves[index]
		if shelf == nil || len(in.Paths) == 1 {
			uses[path]++
			continue
		}
		shelf.names = map[string]string{}
		note := func(row *folder.Game) error { shelf.names[row.Input] = ""; return nil }
		if err := ScanGames(runs[index], note, "source", "input"); err != nil {
			return err
		}
		for name := range shelf.names {
			uses[name]++
		}
		runNames[filepath.Base(path)]++
	}
	for index, shelf := range in.Shelves {
		run := filepath.Base(in.Paths[index])
		if runNames[run] > 1 {
			run = fmt.Sprint("path ", index+1)
		}
		for name := range shelf.names {
			if uses[name] > 1 {
				shelf.names[name] = name + " (" + run + ")"
			}
		}
	}
	return nil
}

// chunk has its part of games, of rejects, or both.
type chunk struct {
	folder      *folder.Folder
	shelf       *Shelf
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
			g.Row.Input = cmp.Or(c.shelf.names[g.Row.Input], g.Row.Input)
			items = append(items, StoredGame(c.folder, g))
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

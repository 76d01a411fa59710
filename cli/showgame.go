package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// This file finds the game that show draws.

// readGame finds one game of a file, of an archive, or of a file inside an archive, as the tables spell it.
func readGame(ctx context.Context, source string, index int, encoding string) (input.Item, error) {
	file, err := fileHolding(source)
	if err != nil {
		return input.Item{}, err
	}
	inputs, err := input.Locate(file)
	if err != nil {
		return input.Item{}, err
	}
	inputs.Encoding = encoding
	member, seen := path.Clean(filepath.ToSlash(source)), 0
	for f := range inputs.Files(input.Place{}) {
		if err := ctx.Err(); err != nil {
			return input.Item{}, err
		}
		if f.Skipped || file != source && f.Name != member {
			continue
		}
		for item := range f.Read().Items() {
			if seen == index {
				return item, nil
			}
			seen++
		}
	}
	if file != source && seen == 0 {
		return input.Item{}, fmt.Errorf("%s holds no record of that name", file)
	}
	return input.Item{}, noSuchGame(index, seen)
}

// gameInText finds one game of a record that is in memory.
func gameInText(record []byte, name string, index int, encoding string) (input.Item, error) {
	seen := 0
	for g, err := range (sgfio.Options{Encoding: encoding}).Games(record) {
		if seen == index {
			return input.Item{Source: name, Game: g, Err: err}, nil
		}
		seen++
	}
	return input.Item{}, noSuchGame(index, seen)
}

func noSuchGame(index, games int) error {
	return fmt.Errorf("there is no game %d: it holds %d, counted from 0", index, games)
}

// fileHolding is the source itself, or else the archive that its path leads through.
func fileHolding(source string) (string, error) {
	info, failure := os.Stat(source)
	if failure == nil && info.IsDir() {
		return "", errors.New("it is a folder, and show takes one file or a run")
	}
	file, err := source, failure
	for err != nil && filepath.Dir(file) != file {
		file = filepath.Dir(file)
		info, err = os.Stat(file)
	}
	if err != nil || info.IsDir() {
		return "", cmp.Or(errors.Unwrap(failure), failure)
	}
	return file, nil
}

// storedGame finds a game of a run, or of the run that a tuning or comparison read.
func storedGame(stored *folder.Folder, id int64) (item input.Item, err error) {
	source, err := input.SourceOf(stored)
	if source == nil {
		return item, cmp.Or(err, fmt.Errorf("its games were in %s, which is gone", stored.Manifest.SourceRun))
	}
	part, err := partHolding(source, id)
	if err != nil {
		return item, err
	}
	err = input.Restore(source, part, func(row *folder.Game) bool { return row.GameID == id }, func(g input.Restored) error {
		item = input.StoredGame(source, g)
		return nil
	})
	return item, err
}

// partHolding finds a game's part of the table games by bisection, since parts are in order of game_id.
func partHolding(run *folder.Folder, id int64) (folder.Part, error) {
	parts, err := run.Parts(folder.Games.Info)
	for len(parts) > 0 && err == nil {
		var ids []int64
		middle := len(parts) / 2
		err = folder.Read(parts[middle], func(rows []folder.Game) error {
			for i := range rows {
				ids = append(ids, rows[i].GameID)
			}
			return nil
		}, "game_id")
		switch {
		case slices.Contains(ids, id):
			return parts[middle], err
		case len(ids) == 0: // All games of its chunk were rejected or filtered out.
			parts = slices.Delete(parts, middle, middle+1)
		case id < ids[0]:
			parts = parts[:middle]
		default:
			parts = parts[middle+1:]
		}
	}
	return folder.Part{}, cmp.Or(err, fmt.Errorf("its table games has no game_id %d", id))
}

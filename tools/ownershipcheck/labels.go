package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

// finished is a game that ended in a count. Its labels, if it has any, run from -100 for White to 100 for Black.
type finished struct {
	*game.Game
	labels []int
}

// loadFinished gives the games of the split, in the order of the archives. With labels it gives only the
// labelled ones, and fails unless all are found, so that none goes unmeasured.
func loadFinished(o options) (games []finished, err error) {
	unmatched, err := readLabels(o.labels)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.labels, err)
	}
	inputs, err := input.Locate(o.archives...)
	if err != nil {
		return nil, err
	}
	var replay game.Replay
	for item := range inputs.Items() {
		if item.Play(&replay) != nil {
			continue
		}
		one := finished{Game: item.Game}
		// A label's path is how the name of its record ends.
		for name, more := item.Source, item.Index() == 0; more; _, name, more = strings.Cut(name, "/") {
			if labels := unmatched[name]; len(labels) == one.Size.Points() {
				one.labels = labels
				delete(unmatched, name)
			}
		}
		wanted := o.labels == "" || one.labels != nil
		if wanted && ownership.Classify(one.Game) == ownership.Counted && o.inSplit(one.Game) {
			games = append(games, one)
		}
	}
	for path, labels := range unmatched {
		return nil, fmt.Errorf("the archives hold no game %s of %d points", path, len(labels))
	}
	if o.games > 0 {
		games = games[:min(o.games, len(games))]
	}
	return games, nil
}

// readLabels reads lines such as {"path": "folder/game.sgf", "ownership": [-99, 100, ...]}, which may be gzipped.
func readLabels(path string) (map[string][]int, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var text io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	byPath := map[string][]int{}
	for lines := json.NewDecoder(text); ; {
		var line struct {
			Path      string
			Ownership []int
		}
		if err := lines.Decode(&line); err == io.EOF {
			return byPath, nil
		} else if err != nil {
			return nil, err
		}
		byPath[line.Path] = line.Ownership
	}
}

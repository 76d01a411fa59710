package main

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/records"
)

type labelledGame struct {
	Path      string
	Ownership []int
	game      *game.Game
}

// loadGames fails unless every labelled game is found, so that none goes unmeasured.
func loadGames(labelFiles []string, archive string, most int) (games []*labelledGame, err error) {
	byPath := map[string][]*labelledGame{}
	for _, file := range labelFiles {
		labels, err := readLabels(file, most)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, label := range labels {
			games, byPath[label.Path] = append(games, label), append(byPath[label.Path], label)
		}
	}
	inputs, err := records.Locate(archive)
	if err != nil {
		return nil, err
	}
	for item := range inputs.Items() {
		// A label's path is how the name of its record ends.
		for name, more := item.Source, item.Index() == 0; more; _, name, more = strings.Cut(name, "/") {
			for _, label := range byPath[name] {
				label.game = item.Game
			}
		}
	}
	for _, g := range games {
		if g.game == nil || g.game.Size.Points() != len(g.Ownership) {
			return nil, fmt.Errorf("%s holds no game %s of %d points", archive, g.Path, len(g.Ownership))
		}
	}
	return games, nil
}

func readLabels(path string, most int) (labels []*labelledGame, err error) {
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
	for lines := json.NewDecoder(text); most <= 0 || len(labels) < most; {
		var label labelledGame
		if err := lines.Decode(&label); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		labels = append(labels, &label)
	}
	return labels, nil
}

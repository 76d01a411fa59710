// Package labels joins games to files of their final ownership, in the format of docs/ownership.md.
package labels

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/input"
)

// Labelled has a value for each point, from -100 for White to 100 for Black.
type Labelled struct {
	Path      string
	Ownership []int
	Game      *game.Game `json:"-"`
}

// Load gives the games in the archive's order. If most is positive, it takes only so many labels of each file.
// It fails unless every labelled game is found, so that none goes unmeasured.
func Load(labelFiles []string, archive string, most int) (games []*Labelled, err error) {
	var wanted []*Labelled
	byPath := map[string][]*Labelled{}
	for _, file := range labelFiles {
		labels, err := read(file, most)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, label := range labels {
			wanted, byPath[label.Path] = append(wanted, label), append(byPath[label.Path], label)
		}
	}
	inputs, err := input.Locate(archive)
	if err != nil {
		return nil, err
	}
	for item := range inputs.Items() {
		// A label's path is how the name of its record ends.
		for name, more := item.Source, item.Index() == 0; more; _, name, more = strings.Cut(name, "/") {
			for _, label := range byPath[name] {
				if label.Game == nil && item.Game != nil {
					label.Game, games = item.Game, append(games, label)
				}
			}
		}
	}
	for _, g := range wanted {
		if g.Game == nil || g.Game.Size.Points() != len(g.Ownership) {
			return nil, fmt.Errorf("%s holds no game %s of %d points", archive, g.Path, len(g.Ownership))
		}
	}
	return games, nil
}

func read(path string, most int) (labels []*Labelled, err error) {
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
		var label Labelled
		if err := lines.Decode(&label); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		labels = append(labels, &label)
	}
	return labels, nil
}

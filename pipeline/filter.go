package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/records"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

var fingerprintPattern = regexp.MustCompile(`\b[0-9a-f]{32}\b`)

// readFingerprints takes a plain list, or a CSV file with a header as a notebook saves it.
func readFingerprints(path string) ([]string, error) {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, fmt.Errorf("filter.games: %w", err)
	}
	var list []string
	for i, line := range strings.Split(strings.ToLower(string(text)), "\n") {
		line = strings.TrimSpace(line)
		switch found := fingerprintPattern.FindString(line); {
		case line == "" || line[0] == '#' || found == "" && len(list) == 0 && strings.Contains(line, "fingerprint"):
		case found == "":
			return nil, fmt.Errorf("filter.games: %s, line %d: %.60q has no fingerprint of 32 hex digits", path, i+1, line)
		default:
			list = append(list, found)
		}
	}
	if len(list) == 0 {
		return nil, fmt.Errorf("filter.games: %s lists no fingerprint", path)
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}

// drawSample reads the inputs once to choose filter.sample distinct games that can be played.
// Of several copies it takes the first that is finished, or else the first.
func drawSample(ctx context.Context, in records.Inputs, j *job.Job) ([]int64, error) {
	if j.Filter.Sample == 0 {
		return nil, nil
	}
	type candidate struct {
		rank       float64
		unfinished int
		id         int64
	}
	chosen := sample.Lowest[candidate]{
		Size:   j.Filter.Sample,
		Rank:   func(c candidate) float64 { return c.rank },
		Prefer: func(a, b candidate) int { return cmp.Or(a.unfinished-b.unfinished, cmp.Compare(a.id, b.id)) },
	}
	var replay game.Replay
	for item := range in.Items() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if g := item.Game; g != nil && j.Games.TakesGame(g) && item.Play(&replay) == nil {
			c := candidate{rank: sample.Rank(j.Seed, sample.ForFilter, g.Fingerprint()), id: item.ID}
			if status := ownership.Classify(g); status != ownership.Marked && status != ownership.Counted {
				c.unfinished = 1
			}
			chosen.Add(c)
		}
	}
	var ids []int64
	for _, c := range chosen.Items() {
		ids = append(ids, c.id)
	}
	slices.Sort(ids)
	return ids, nil
}

// takes reports whether the run takes an item that is a game.
func (r *run) takes(item records.Item) bool {
	if r.job.Filter.Sample == 0 {
		return r.job.Games.TakesGame(item.Game)
	}
	_, found := slices.BinarySearch(r.folder.Manifest.Selection.GameIDs, item.ID)
	return found
}

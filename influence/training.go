package influence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

const trainedOnKey = "trained_on"

// Training says which games a model learnt from, so that a comparison can leave them out.
// It is a model's key trained_on, which may also be just the path for Games, or the list for Fingerprints.
type Training struct {
	// Split, if set, says that it learnt from the games that a tuning with this Seed and Holdout trains on.
	Split   Split   `json:"split,omitempty"`
	Seed    int64   `json:"seed,omitempty"`
	Holdout float64 `json:"holdout,omitempty"`
	// Board and Moves are the question that it was tuned for. A split covers that board size only.
	Board string `json:"board,omitempty"`
	Moves string `json:"moves,omitempty"`

	// These name games one by one: in a file as for --games, in a tuning's folder, or in place.
	Games        string   `json:"games,omitempty"`
	Tuning       string   `json:"tuning,omitempty"`
	Fingerprints []string `json:"fingerprints,omitempty"`
}

// Split is what a tuning drew its held-out games by.
type Split string

// The splits.
const (
	// ByGame keeps together the copies of a game that differ in their closing passes.
	ByGame Split = "game"
	// ByRecord goes by each record's own fingerprint, as the tunings of formats 1 to 3 did.
	ByRecord Split = "record"
	// UnknownSplit is that of such a tuning whose seed is not known.
	UnknownSplit Split = "unknown"
)

// trainingOf reads the key's value, as a TOML or JSON decoder gives it.
func trainingOf(value any) (*Training, error) {
	var t Training
	if value == nil {
		return nil, nil
	}
	if convert(value, &t.Games) == nil || convert(value, &t.Fingerprints) == nil {
		return &t, nil
	}
	text, _ := json.Marshal(value) // Decoding fails if this does.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&t); err != nil {
		return nil, fmt.Errorf("%s must be a file's path, a list of fingerprints or a tuning's split: %w", trainedOnKey, err)
	}
	if t.Split == "" && (t.Seed != 0 || t.Holdout != 0) {
		t.Split = ByGame
	}
	if !slices.Contains([]Split{"", ByGame, ByRecord, UnknownSplit}, t.Split) || t.Holdout < 0 || t.Holdout > 1 {
		return nil, fmt.Errorf("%s has the senseless split %q or holdout %v", trainedOnKey, t.Split, t.Holdout)
	}
	return &t, nil
}

// table has the keys that are set, in types that TOML writes as they are.
func (t *Training) table() (table map[string]any) {
	_ = convert(t, &table) // It holds nothing that JSON cannot.
	if t.Seed != 0 {
		table["seed"] = t.Seed
	}
	return table
}

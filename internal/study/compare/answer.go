package compare

import (
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// Answer says what a comparison asked. docs/comparing.md explains each key.
type Answer struct {
	study.Data
	Baseline string           `json:"baseline"`
	Models   []influence.Spec `json:"models"`
}

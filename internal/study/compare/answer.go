package compare

import (
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/study"
)

// Answer says what a comparison asked.
type Answer struct {
	study.Data
	// Model names the most accurate. The answers of formats 2 and 3 lack it.
	Model    string           `json:"model"`
	Baseline string           `json:"baseline"`
	Models   []influence.Spec `json:"models"`
}

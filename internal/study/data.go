package study

// Data is what every study says of its games. An answer embeds it.
type Data struct {
	Target      string `json:"target"`
	Board       string `json:"board"`
	Games       int    `json:"games"`
	Positions   int64  `json:"positions"`
	SampleEvery int    `json:"sample_every"`
	// GamesByCohort divides Games. LeftOut has every other game that passed the filters, by the reason.
	GamesByCohort map[string]int64 `json:"games_by_cohort"`
	LeftOut       map[string]int64 `json:"left_out"`
	Grouping      *Grouping        `json:"grouping,omitempty"`

	// Notes say what was sampled or left out, and Warnings what to distrust.
	Notes    []string `json:"notes"`
	Warnings []string `json:"warnings"`
}

// The keys of LeftOut.
const (
	Duplicate    = "duplicate"
	NoOwnership  = "no_ownership"
	OtherBoard   = "other_board"
	Fitted       = "fitted"
	NotHeldOut   = "not_held_out"
	TrainedOn    = "trained_on"
	OverMaxGames = "over_max_games"
	NoPosition   = "no_position"
)

// Grouping says how --by divided the games.
type Grouping struct {
	By        string `json:"by"`
	Reference string `json:"reference"`
	// Games is those of all groups, which may be more than the overall answer rests on.
	Games int `json:"games,omitempty"`
	// Ungrouped is the judged games that are in no group.
	Ungrouped int64 `json:"ungrouped_games"`
	// Differences is how many differences from the reference have an interval.
	Differences int `json:"differences_tested"`
}

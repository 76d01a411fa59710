package runstore

// Counts says what became of the inputs. Each game tree is in Games, Rejected or Filtered.
type Counts struct {
	Files        int64 `json:"files"`
	SkippedFiles int64 `json:"skipped_files"`
	Games        int64 `json:"games"`
	Moves        int64 `json:"moves"`
	Rejected     int64 `json:"rejected"`
	Filtered     int64 `json:"filtered"`
	Duplicates   int64 `json:"duplicates"`
	// Judged is the games in summary: those with ownership, each counted once.
	Judged int64 `json:"judged"`
	// OwnershipReused is the games whose ownership came from an earlier run.
	OwnershipReused int64 `json:"ownership_reused"`
	// LeadsCompared is the judged games with both a computed and a recorded lead.
	LeadsCompared int64 `json:"leads_compared"`
	LeadsEqual    int64 `json:"leads_equal"`
	LeadsWithin2  int64 `json:"leads_within_2"`

	RejectedByReason map[string]int64 `json:"rejected_by_reason"`
	WarningsByCode   map[string]int64 `json:"warnings_by_code"`
	GamesByBoard     map[string]int64 `json:"games_by_board"`
}

// NewCounts is all zero, with its maps ready for use.
func NewCounts() Counts {
	type byName = map[string]int64
	return Counts{RejectedByReason: byName{}, WarningsByCode: byName{}, GamesByBoard: byName{}}
}

// Add adds other to counts from NewCounts.
func (c *Counts) Add(other Counts) {
	c.Files += other.Files
	c.SkippedFiles += other.SkippedFiles
	c.Games += other.Games
	c.Moves += other.Moves
	c.Rejected += other.Rejected
	c.Filtered += other.Filtered
	c.Duplicates += other.Duplicates
	c.Judged += other.Judged
	c.OwnershipReused += other.OwnershipReused
	c.LeadsCompared += other.LeadsCompared
	c.LeadsEqual += other.LeadsEqual
	c.LeadsWithin2 += other.LeadsWithin2
	addEach(c.RejectedByReason, other.RejectedByReason)
	addEach(c.WarningsByCode, other.WarningsByCode)
	addEach(c.GamesByBoard, other.GamesByBoard)
}

func addEach(totals, counts map[string]int64) {
	for key, count := range counts {
		totals[key] += count
	}
}

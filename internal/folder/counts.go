package folder

import (
	"math"
	"strings"
)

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
	JudgedByCohort   map[string]int64 `json:"judged_by_cohort"`
	// GamesByPlayer has the names that filter.player matched.
	GamesByPlayer map[string]int64 `json:"games_by_player,omitempty"`

	// SkippedByExtension has all skipped files, and UnreadByExtension those that look like records or archives.
	SkippedByExtension Skips `json:"skipped_by_extension,omitempty"`
	UnreadByExtension  Skips `json:"unread_by_extension,omitempty"`
	// EmptyInputs has the folders and archives in which no record was found.
	EmptyInputs []string `json:"empty_inputs,omitempty"`
	// UnmatchedFingerprints is those of filter.games that no game has, of the games that pass the other filters.
	UnmatchedFingerprints int64 `json:"unmatched_fingerprints,omitempty"`
}

// EngineFailures is the games on which an engine crashed, hung or talked nonsense.
func (c *Counts) EngineFailures() int64 { return c.WarningsByCode["engine_failed"] }

// Skips is skipped files by their extension.
type Skips map[string]Skip

// Skip is some skipped files. The example is the least of their names, and so the same for any shards.
type Skip struct {
	Files   int64  `json:"files"`
	Example string `json:"example"`
}

// Files is the total.
func (s Skips) Files() (files int64) {
	for _, skip := range s {
		files += skip.Files
	}
	return files
}

func (s *Skips) add(extension string, more Skip) {
	if *s == nil {
		*s = Skips{}
	}
	if held, found := (*s)[extension]; found {
		more = Skip{held.Files + more.Files, min(held.Example, more.Example)}
	}
	(*s)[extension] = more
}

// AddSkipped counts a file that is no record.
func (c *Counts) AddSkipped(name, extension string, mayHoldGames bool) {
	one := Skip{Files: 1, Example: name}
	c.SkippedFiles++
	c.SkippedByExtension.add(extension, one)
	if mayHoldGames {
		c.UnreadByExtension.add(extension, one)
	}
}

// AddGame counts a row of games, whether or not it is a duplicate, and those of its players that the filter matched.
func (c *Counts) AddGame(g *Game, players []string) {
	for _, player := range players {
		c.addPlayer(player, 1)
	}
	c.Games++
	c.Moves += int64(g.MoveCount)
	c.GamesByBoard[g.Size().String()]++
	for _, warning := range g.Warnings {
		code, _, _ := strings.Cut(warning, ":")
		c.WarningsByCode[code]++
	}
}

// AddSettled counts a game as a duplicate, or else as judged if it has ownership.
func (c *Counts) AddSettled(g *Game) {
	if g.IsDuplicate {
		c.Duplicates++
	}
	if g.IsDuplicate || g.Cohort == "" {
		return
	}
	c.Judged++
	c.JudgedByCohort[g.Cohort]++
	if !g.ComputedLead.Valid || !g.RecordedLead.Valid {
		return
	}
	c.LeadsCompared++
	gap := math.Abs(g.ComputedLead.Value - g.RecordedLead.Value)
	if gap == 0 {
		c.LeadsEqual++
	}
	if gap <= 2 {
		c.LeadsWithin2++
	}
}

// Unjudged is the distinct games that have no ownership.
func (c *Counts) Unjudged() int64 { return c.Games - c.Duplicates - c.Judged }

// addPlayer counts games of a player that the filter matched.
func (c *Counts) addPlayer(name string, games int64) {
	if c.GamesByPlayer == nil {
		c.GamesByPlayer = map[string]int64{}
	}
	c.GamesByPlayer[name] += games
}

// NewCounts is all zero, with its maps ready for use.
func NewCounts() Counts {
	type byName = map[string]int64
	return Counts{RejectedByReason: byName{}, WarningsByCode: byName{}, GamesByBoard: byName{}, JudgedByCohort: byName{}}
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
	c.EmptyInputs = append(c.EmptyInputs, other.EmptyInputs...)
	addEach(c.RejectedByReason, other.RejectedByReason)
	addEach(c.WarningsByCode, other.WarningsByCode)
	addEach(c.GamesByBoard, other.GamesByBoard)
	addEach(c.JudgedByCohort, other.JudgedByCohort)
	for player, games := range other.GamesByPlayer {
		c.addPlayer(player, games)
	}
	for extension, skip := range other.SkippedByExtension {
		c.SkippedByExtension.add(extension, skip)
	}
	for extension, skip := range other.UnreadByExtension {
		c.UnreadByExtension.add(extension, skip)
	}
}

func addEach(totals, counts map[string]int64) {
	for key, count := range counts {
		totals[key] += count
	}
}

// Inherited is the counts of all that left no row. A job that reads the run takes them over.
func (c *Counts) Inherited() Counts {
	return Counts{
		Files: c.Files, Filtered: c.Filtered, SkippedFiles: c.SkippedFiles,
		EmptyInputs:        c.EmptyInputs,
		SkippedByExtension: c.SkippedByExtension, UnreadByExtension: c.UnreadByExtension,
	}
}

package sample

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"io"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
)

// List is a set of fingerprints, each perhaps with a group.
type List struct {
	// Groups has the names in the order of the file, and is nil for a plain list.
	Groups []string
	// entries is sorted by fingerprint.
	entries []entry
}

type entry struct {
	fingerprint game.Fingerprint
	// group indexes Groups. line is where the file has the entry.
	group, line int32
}

func byFingerprint(a, b entry) int { return bytes.Compare(a.fingerprint[:], b.fingerprint[:]) }

// Len is 0 for a nil List.
func (l *List) Len() int {
	if l == nil {
		return 0
	}
	return len(l.entries)
}

// Find gives the place, which is below Len, of the first of a game's fingerprints that is listed.
func (l *List) Find(copies game.Copies) (place int, found bool) {
	for i := 0; l != nil && i < len(copies) && !found; i++ {
		place, found = slices.BinarySearchFunc(l.entries, entry{fingerprint: copies[i]}, byFingerprint)
	}
	return place, found
}

// GroupOf gives the index in Groups of a game's group.
func (l *List) GroupOf(copies game.Copies) (group int, found bool) {
	place, found := l.Find(copies)
	if !found {
		return 0, false
	}
	return int(l.entries[place].group), true
}

// Write writes the list as a CSV file that reads back the same.
func (l *List) Write(out io.Writer) error {
	rows := csv.NewWriter(out)
	if l.Groups == nil {
		_ = rows.Write([]string{fingerprintColumn}) // Error reports any failure.
		for _, e := range l.entries {
			_ = rows.Write([]string{e.fingerprint.String()})
		}
	} else {
		_ = rows.Write([]string{fingerprintColumn, groupColumn})
	}
	for group, name := range l.Groups {
		for _, e := range l.entries {
			if int(e.group) == group {
				_ = rows.Write([]string{e.fingerprint.String(), name})
			}
		}
	}
	rows.Flush()
	return rows.Error()
}

// Digest is the same for two files that list the same games in the same groups. It is empty for a nil List.
func (l *List) Digest() string {
	if l == nil {
		return ""
	}
	hash := sha256.New()
	_ = l.Write(hash) // A hash takes everything.
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Matches remembers which fingerprints of a list some game had.
type Matches struct {
	list    *List
	seen    []bool
	matched int
}

// NewMatches takes a nil list too, which leaves nothing unmatched.
func NewMatches(list *List) *Matches { return &Matches{list: list, seen: make([]bool, list.Len())} }

// Add takes the fingerprints of a game.
func (m *Matches) Add(copies game.Copies) {
	for i := range copies {
		if place, found := m.list.Find(copies[i : i+1]); found && !m.seen[place] {
			m.seen[place] = true
			m.matched++
		}
	}
}

// Unmatched is the number of fingerprints that no game had.
func (m *Matches) Unmatched() int64 { return int64(len(m.seen) - m.matched) }

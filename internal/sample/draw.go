package sample

import (
	"cmp"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
)

// Entrant is a game that passed the filters, as a Draw sees it.
type Entrant struct {
	ID int64
	// Key is the fingerprint that its copies share.
	Key      game.Fingerprint
	Finished bool
}

// Draw is the sample of --sample. Of several copies of a game it takes the first that is finished, or else the first.
type Draw struct {
	seed   int64
	lowest Lowest[drawn]
}

type drawn struct {
	rank       float64
	unfinished int
	id         int64
}

// NewDraw starts a sample of so many games.
func NewDraw(seed int64, games int) *Draw {
	return &Draw{seed, Lowest[drawn]{
		Size: games, Rank: func(d drawn) float64 { return d.rank },
		Prefer: func(a, b drawn) int { return cmp.Or(a.unfinished-b.unfinished, cmp.Compare(a.id, b.id)) },
	}}
}

// Add offers a game.
func (d *Draw) Add(e Entrant) {
	entry := drawn{rank: Rank(d.seed, ForFilter, e.Key), id: e.ID}
	if !e.Finished {
		entry.unfinished = 1
	}
	d.lowest.Add(entry)
}

// IDs lists the games that were drawn, in order.
func (d *Draw) IDs() (ids []int64) {
	for _, entry := range d.lowest.Items() {
		ids = append(ids, entry.id)
	}
	slices.Sort(ids)
	return ids
}

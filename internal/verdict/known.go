package verdict

import (
	"context"
	"sync"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/parallel"
)

// Known holds the verdicts of earlier runs by ownership_key.
type Known struct {
	verdicts map[string]*packedVerdict
}

// packedVerdict keeps four owners in a byte, in place of Result.Owners.
type packedVerdict struct {
	ownership.Result
	owners []byte
	points int
}

// LoadKnown reads the verdicts of complete runs.
func LoadKnown(ctx context.Context, folders []*folder.Folder, workers int) (*Known, error) {
	var parts []folder.Part
	for _, stored := range folders {
		more, err := stored.Parts(folder.Games.Info)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	known := &Known{verdicts: map[string]*packedVerdict{}}
	var mutex sync.Mutex
	return known, parallel.Each(ctx, workers, len(parts), func(ctx context.Context, _, part int) error {
		return folder.Read(parts[part], func(rows []folder.GameOwnership) error {
			for i := range rows {
				if key := rows[i].OwnershipKey; key != "" {
					verdict := pack(resultOf(&rows[i]))
					mutex.Lock()
					known.verdicts[key] = verdict
					mutex.Unlock()
				}
			}
			return ctx.Err()
		})
	})
}

func pack(verdict ownership.Result) *packedVerdict {
	points := len(verdict.Owners)
	packed := &packedVerdict{Result: verdict, points: points, owners: make([]byte, (points+3)/4)}
	for p, owner := range verdict.Owners {
		packed.owners[p>>2] |= byte(owner+1) << (p & 3 * 2)
	}
	packed.Owners = nil
	return packed
}

// lookUp finds nothing in a nil Known.
func (k *Known) lookUp(key string) (ownership.Result, bool) {
	if k == nil || k.verdicts[key] == nil {
		return ownership.Result{}, false
	}
	packed := k.verdicts[key]
	verdict := packed.Result
	if packed.points > 0 {
		verdict.Owners = make([]board.Color, packed.points)
	}
	for p := range verdict.Owners {
		verdict.Owners[p] = board.Color(packed.owners[p>>2]>>(p&3*2)&3) - 1
	}
	return verdict, true
}

package measure

import (
	"context"
	"path/filepath"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// stagedKey is what the last step must know of all games before it writes the first.
type stagedKey struct {
	// Copies is empty unless the job has a list of games.
	Copies   game.Copies `column:"copies,binary"`
	CopyKey  []byte      `column:"copy_key,binary"`
	CopyRank int32       `column:"copy_rank"`
}

var stagedKeys = folder.DeclareStaged[stagedKey]("keys")

// Staged is the games of all a run's chunks, once it is known which are duplicates.
type Staged struct {
	ctx         context.Context
	folder      *folder.Folder
	chunks      []folder.Record
	isDuplicate func(ordinal int64) bool
}

// Settle finds the duplicates among the games of the chunks, and adds each game to matches.
func Settle(ctx context.Context, f *folder.Folder, chunks []folder.Record, matches *sample.Matches) (*Staged, error) {
	s := &Staged{ctx: ctx, folder: f, chunks: chunks, isDuplicate: func(int64) bool { return false }}
	var games int64
	for _, chunk := range chunks {
		games += chunk.Counts.Games
	}
	duplicates, err := sample.NewDuplicates(games, filepath.Dir(f.TempPath()))
	if err != nil {
		return nil, err
	}
	defer duplicates.Close()
	if err := (Shares[stagedKey]{s, stagedKeys}).Each(func(key *stagedKey) {
		matches.Add(key.Copies)
		duplicates.Add(game.Fingerprint(key.CopyKey), key.CopyRank)
	}); err != nil {
		return nil, err
	}
	s.isDuplicate, err = duplicates.Settle()
	return s, err
}

// Games visits the rows of one chunk that has games, in batches, with IsDuplicate set.
// first is the number of games in the chunks before it.
func (s *Staged) Games(chunk folder.Record, first int64, visit func([]folder.Game) error) error {
	return folder.ReadStaged(s.folder, chunk, folder.StagedGames, func(rows []folder.Game) error {
		for i := range rows {
			rows[i].IsDuplicate = s.isDuplicate(first + int64(i))
		}
		first += int64(len(rows))
		return visit(rows)
	})
}

// Shares has one measure's share of each game. It can be read any number of times.
type Shares[Share any] struct {
	games *Staged
	table folder.Table[Share]
}

// Each visits the share of every distinct game, in order of game_id. A share is valid during its visit.
func (s Shares[Share]) Each(visit func(*Share)) error { return s.each(false, visit) }

// EachCopy is Each for duplicates too.
func (s Shares[Share]) EachCopy(visit func(*Share)) error { return s.each(true, visit) }

func (s Shares[Share]) each(duplicatesToo bool, visit func(*Share)) error {
	var ordinal int64
	for _, chunk := range s.games.chunks {
		if chunk.Counts.Games == 0 {
			continue
		}
		if err := folder.ReadStaged(s.games.folder, chunk, s.table, func(rows []Share) error {
			for i := range rows {
				if duplicatesToo || !s.games.isDuplicate(ordinal) {
					visit(&rows[i])
				}
				ordinal++
			}
			return s.games.ctx.Err()
		}); err != nil {
			return err
		}
	}
	return nil
}

package sample

import (
	"testing"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/folder"
)

func TestTheCopyThatCountsIsTheSameInAnyNumberOfBuckets(t *testing.T) {
	for _, buckets := range []int64{1, 7} {
		d, err := NewDuplicates(buckets*bucketGames, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		// Each of 50 games comes three times, and the even ones were counted from their second copy on.
		for n := range 150 {
			cohort := folder.PlayedOut
			if n >= 50 && n%2 == 0 {
				cohort = folder.Counted
			}
			d.Add(game.Fingerprint{15: byte(n % 50)}, folder.CopyRank(cohort))
		}
		isDuplicate, err := d.Settle()
		for n := int64(0); n < 150 && err == nil; n++ {
			if counts := n/50 == 1-n%2; isDuplicate(n) == counts {
				t.Errorf("%d buckets: game %d counts: %v", buckets, n, !counts)
			}
		}
		if d.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

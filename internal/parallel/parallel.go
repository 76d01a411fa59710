// Package parallel shares numbered tasks among a fixed number of workers.
package parallel

import (
	"cmp"
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do once for each task from 0. A worker, numbered from 0, does one at a time, and so may keep
// state of its own. The first error ends the context that do is given, and is returned.
func Each(ctx context.Context, workers, tasks int, do func(ctx context.Context, worker, task int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	next := func() int { return int(taken.Add(1)) - 1 }
	for worker := range workers {
		group.Go(func() error {
			for task := next(); task < tasks; task = next() {
				if err := cmp.Or(do(ctx, worker, task), ctx.Err()); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

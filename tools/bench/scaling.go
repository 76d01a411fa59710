package main

import (
	"errors"
	"fmt"
	"slices"
)

func (b *bench) workers() error {
	dir, err := b.unpack("all", 1)
	if err != nil {
		return err
	}
	fmt.Println("wall time of one worker over that of two")
	for _, run := range []struct {
		name      string
		arguments []string
	}{
		{"warm, archive", b.warm(*archive)}, {"warm, folder", b.warm(dir)},
		{"cold, archive", []string{"run", *archive}}, {"cold, folder", []string{"run", dir}},
	} {
		var ratios series
		for range *rounds {
			one, oneErr := b.run(nil, append(run.arguments, "--workers", "1")...)
			two, twoErr := b.run(nil, append(run.arguments, "--workers", "2")...)
			if err := errors.Join(oneErr, twoErr); err != nil {
				return err
			}
			ratios = append(ratios, one.wall/two.wall)
		}
		fmt.Printf("%-16s %v\n", run.name, ratios)
	}
	return nil
}

// tenfold compares with the mean of a cold run before and one after, since a shared machine's speed drifts.
func (b *bench) tenfold() error {
	before, beforeErr := b.run(nil, "run", *archive)
	c, err := b.run(nil, append([]string{"run"}, slices.Repeat([]string{*archive}, 10)...)...)
	after, afterErr := b.run(nil, "run", *archive)
	if err := errors.Join(beforeErr, err, afterErr); err != nil {
		return err
	}
	fmt.Printf("ten times the archive: %.0f CPU s, %.1f times a cold run (%.0f before, %.0f after); peak %.0f MB\n",
		c.cpu, 2*c.cpu/(before.cpu+after.cpu), before.cpu, after.cpu, c.peakMB)
	return nil
}

package pipeline

import (
	"context"
	"fmt"

	"github.com/seiryoku-go/seiryoku/internal/input"
)

const (
	// storedBytesPerPoint is what a point of a map takes in Parquet, measured on professional games.
	storedBytesPerPoint = 4.1
	// largeMaps is the size in bytes from which any maps_every gets a warning.
	largeMaps = 5e9
	// denseMaps is the maps_every below which any size gets one.
	denseMaps = 10
	// estimateBytes is how much of the inputs an estimate reads.
	estimateBytes = 1 << 20
)

// warnOfLargeMaps scales up from the first records of the inputs.
func (r *run) warnOfLargeMaps(ctx context.Context) {
	m := &r.folder.Manifest
	every := m.Config.MapsEvery
	perPoint := float64(len(r.job.Specs)) * storedBytesPerPoint
	// Not even a packed record has more than one move to a byte.
	if every == 0 || every >= denseMaps && float64(m.Inputs.Bytes)/float64(every)*361*perPoint < largeMaps {
		return
	}
	var read, points int64
	for f := range r.inputs.Files(input.Place{}) {
		if ctx.Err() != nil || read >= estimateBytes && f.Bytes > 0 {
			break
		}
		read += f.Bytes
		if f.Skipped {
			continue
		}
		for item := range f.Read().Items() {
			if g := item.Game; g != nil && r.takes(item) {
				points += int64(len(g.Moves) / every * g.Size.Points())
			}
		}
	}
	size := float64(points) * perPoint * max(float64(m.Inputs.Bytes)/float64(max(read, 1)), 1)
	if every < denseMaps || size >= largeMaps {
		const warning = "warning: with --maps-every %d, the maps will take an estimated %s of disk"
		r.notify(fmt.Sprintf(warning, every, formatBytes(size)))
	}
}

func formatBytes(size float64) string {
	switch {
	case size >= 1e12:
		return fmt.Sprintf("%.1f TB", size/1e12)
	case size >= 1e9:
		return fmt.Sprintf("%.1f GB", size/1e9)
	case size >= 1e6:
		return fmt.Sprintf("%.1f MB", size/1e6)
	}
	return fmt.Sprintf("%.0f kB", size/1e3)
}

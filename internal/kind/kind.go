// Package kind declares each kind of job that writes a folder: its settings, its question and its report.
// The packages below it know nothing of kinds.
package kind

import (
	"context"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
)

// Kind is a kind of job. Its Name is the command's, and is stored in the manifest.
type Kind struct {
	job.Purpose
	// Ask answers a question about games that are stored. It is nil for a job that only scores and stores them.
	Ask func(context.Context, study.Task) error
	// Tables marks those that Ask writes. Any that it leaves out are written empty.
	Tables folder.When
	View   *report.View
}

// uses gives the keys that every kind uses, and more.
func uses(more ...string) []string {
	return slices.Concat(job.ModelKeys, job.PerGameKeys, []string{"seed", "format", "ownership", "filter"}, more)
}

// The kinds.
var (
	Run = &Kind{
		Purpose: job.Purpose{Name: "run", Uses: append(uses("encoding"), job.PerModelKeys...), Resolve: job.ForRun},
		View:    report.OfRun,
	}
	Demo = &Kind{
		Purpose: job.Purpose{
			Name: "demo", Uses: append(uses(), job.PerModelKeys...), Resolve: job.ForRun,
			Defaults: func(c *configs.Config) { c.Classes = true },
		},
		View: report.OfDemo,
	}
	Tune = &Kind{
		Purpose: job.Purpose{
			Name: "tune", Uses: append(uses("encoding", "tune"), job.PerModelKeys...), Resolve: job.ForTuning,
			// Maps are most of a run's size, and the search needs none.
			Defaults: func(c *configs.Config) { c.MapsEvery = 0 },
		},
		Ask: tune.Run, Tables: folder.InATuning, View: report.OfTuning,
	}
	Compare = &Kind{
		Purpose: job.Purpose{
			Name: "compare", Uses: append(uses("encoding", "compare", "tune.by", "tune.reference"), job.StudyKeys...),
			Resolve: job.ForComparison, Defaults: func(c *configs.Config) { c.MapsEvery, c.PositionsEvery = 0, 0 },
		},
		Ask: compare.Run, Tables: folder.InAComparison, View: report.OfComparison,
	}
)

// Of is the kind of job that made a folder.
func Of(f *folder.Folder) (*Kind, error) {
	for _, k := range []*Kind{Run, Demo, Tune, Compare} {
		if k.Name == f.Manifest.Command {
			return k, nil
		}
	}
	return nil, fmt.Errorf("%s holds the output of a command that this program lacks: %q", f.Dir, f.Manifest.Command)
}

// Results opens a complete folder, and reads its results.
func Results(dir string) (*report.Results, error) {
	f, err := folder.OpenComplete(dir)
	if err != nil {
		return nil, err
	}
	k, err := Of(f)
	if err != nil {
		return nil, err
	}
	return report.Load(f, k.View)
}

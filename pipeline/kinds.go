package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/measure"
	"github.com/seiryoku-go/seiryoku/internal/measure/classes"
	"github.com/seiryoku-go/seiryoku/internal/measure/outlook"
	"github.com/seiryoku-go/seiryoku/internal/measure/scores"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/study/compare"
	"github.com/seiryoku-go/seiryoku/internal/study/tune"
)

// A new measure or study needs one line here, and nothing else outside its own package.
func init() {
	measure.Register(scores.Measure)
	measure.Register(classes.Measure)
	measure.Register(outlook.Measure)

	study.Register(tune.Kind)
	study.Register(compare.Kind)
}

// The two jobs that only score and store games.
var (
	runPurpose = job.Purpose{
		Name: "run", Resolve: job.RefuseEngines,
		Topics: slices.Concat(job.StoringTopics, []*configs.Topic{configs.PerModel, configs.Reading}),
	}
	demoPurpose = job.Purpose{
		Name: "demo", Resolve: job.RefuseEngines, Topics: slices.Concat(job.StoringTopics, []*configs.Topic{configs.PerModel}),
		Defaults: func(c *configs.Config) { classes.Wanted.Set(c, true) },
	}
)

const demoNote = "The demo's games are engine-played: KataGo played against itself. They show the tool, not professional play."

// PurposeOf says what a command that writes a folder does with a config.
func PurposeOf(command string) (job.Purpose, error) {
	switch kind := study.Named(command); {
	case kind != nil:
		return kind.Purpose, nil
	case command == runPurpose.Name:
		return runPurpose, nil
	case command == demoPurpose.Name:
		return demoPurpose, nil
	}
	return job.Purpose{}, fmt.Errorf("this program has no command %q", command)
}

// Document opens a complete folder, and gives all that is said about it.
func Document(dir string) (*report.Document, error) {
	f, err := folder.OpenComplete(dir)
	if err != nil {
		return nil, err
	}
	return documentOf(f)
}

// documentOf shows a study that read no game as a run.
func documentOf(f *folder.Folder) (*report.Document, error) {
	purpose, err := PurposeOf(f.Manifest.Command)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Dir, err)
	}
	d, err := report.New(f)
	if err != nil {
		return nil, err
	}
	d.Recipe = strings.Join(stepsTo(f, "again"), "\n")
	if purpose.Name == demoPurpose.Name {
		d.Notes = append(d.Notes, demoNote)
	}
	if kind := study.Named(purpose.Name); kind != nil && f.Manifest.Answer(kind.AnswerKey) != nil {
		if err := kind.Page(d, f.Manifest.Answer(kind.AnswerKey)); err != nil {
			return nil, fmt.Errorf("the answer in %s is damaged: %w", f.Dir, err)
		}
	}
	for _, m := range measure.All() {
		m.Page(d)
	}
	return d, d.Finish()
}

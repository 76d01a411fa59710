// Package job resolves and checks a config once. The steps of a job are given the result, and read no config again.
package job

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	_ "github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/sample"
)

// PythonFamily is the family of a model that is a function in the notebook that called the program.
const PythonFamily = "python"

// ScratchPrefix starts the names of the Python package's temporary folders.
const ScratchPrefix = "seiryoku-"

// Purpose is what a command does with a config.
type Purpose struct {
	Name string
	// Topics are those of the settings that it can use.
	Topics []*configs.Topic
	// Defaults, if set, changes the default config.
	Defaults func(*configs.Config)
	// Resolve, if set, completes a job, and refuses what the command cannot do.
	Resolve func(*Job) error
	// Idle, if set, says why a key of those topics would have no effect on a job, so that a flag for it
	// would mislead. It is empty for any other key.
	Idle func(j *Job, key string) string
}

// StoringTopics are used by every job that writes a folder.
var StoringTopics = []*configs.Topic{
	configs.Models, configs.Seeding, configs.Filters, configs.Judging, configs.Engines, configs.Writing, configs.PerGame,
}

// DefaultConfig has the values of the keys that the user leaves out.
func (p Purpose) DefaultConfig() configs.Config {
	config := configs.Default()
	if p.Defaults != nil {
		p.Defaults(&config)
	}
	return config
}

// Steps are those that a job takes only with some inputs.
type Steps struct {
	// ReadsRecords is false if all the games come from stored runs.
	ReadsRecords bool
	// StoresGames is false if the job writes no row for each game, as a study of one stored run does not.
	StoresGames bool
	// PlayedOut says that all its stored runs have played their games out already.
	PlayedOut bool
	// OtherSeed says that one of its stored runs has another seed.
	OtherSeed bool
}

// Job is a checked config, and what its keys come to. Its users do not change it.
type Job struct {
	configs.Config
	Steps
	// Specs are the models that are scored after every move, resolved, in order of model_id.
	Specs []influence.Spec
	// Games applies every filter but the sample.
	Games sample.Filter
	// Groups is the file that tune.by names, or nil.
	Groups *sample.List
	// Moves are those that a study judges.
	Moves sample.Range
	// Studied are the models that a study scores. They lack any parameter that it searches.
	Studied []influence.Spec

	// PreferredSize is the board that a study takes if there are such games, or zero.
	PreferredSize board.Size
	// Guests is nil unless the job has met models of other processes.
	Guests *Guests

	purpose Purpose
}

// Refusal is an error in the settings, which is found before any work.
type Refusal struct{ Cause error }

func (r Refusal) Error() string { return r.Cause.Error() }
func (r Refusal) Unwrap() error { return r.Cause }

// Resolve is Purpose.Job for a caller that uses the config as it is.
func Resolve(config configs.Config) (*Job, error) {
	return Purpose{}.Job(config, Steps{ReadsRecords: true, StoresGames: true})
}

// Job reports the first senseless value, naming its key. It reads no file: see WithLists.
func (p Purpose) Job(config configs.Config, steps Steps) (*Job, error) {
	if err := config.Validate(); err != nil {
		return nil, Refusal{err}
	}
	// Validate has seen every error that the calls below can give.
	j := &Job{Config: Canonical(config), Steps: steps, Moves: bounds(config.Study.Moves), purpose: p}
	j.Specs, _ = config.Specs()
	f := config.Filter
	j.Games = sample.Filter{Years: bounds(f.Years), Handicaps: bounds(f.Handicap), SkipFitted: f.SkipFitted}
	j.Games.Size, _ = f.Board.Size()
	for _, name := range f.Players {
		j.Games.Names = append(j.Games.Names, sample.NameOf(name))
	}
	if f.Years != "" { // A game with no date has the year 0.
		j.Games.Years.Low = max(j.Games.Years.Low, 1)
	}
	if p.Uses(configs.Sampling) && config.Ownership.PlayOut && config.Study.Target == "territory" {
		return nil, Refusal{errors.New("tune.target: a playout fills the board, so a played-out game has no territory. " +
			"Use --target area, or leave out --play-out")}
	}
	if p.Resolve != nil {
		if err := p.Resolve(j); err != nil {
			return nil, Refusal{err}
		}
	}
	return j, nil
}

// Judges reports whether the job gives any game its ownership.
func (j *Job) Judges() bool {
	return j.ReadsRecords || j.Ownership.PlayOut && (!j.PlayedOut || j.OtherSeed) || j.OtherSeed && j.Rejudges()
}

// Rejudges reports whether the job judges the finished games of a stored run again, if that has another seed.
func (j *Job) Rejudges() bool { return j.StoresGames && j.Ownership.Source == "playouts" }

// Grouping is the one of configs.Groupings that tune.by names, or else empty.
func (j *Job) Grouping() string {
	if by := strings.ToLower(j.Study.By); slices.Contains(configs.Groupings, by) {
		return by
	}
	return ""
}

// WithLists gives the job with its lists of games and of groups. They are read from the given
// paths, which are those of the config or copies of them, if the config asks for such a list.
func (j Job) WithLists(games, groups string) (_ *Job, err error) {
	if j.Filter.Games != "" {
		if j.Games.List, err = sample.ReadList(games); err != nil {
			return nil, fmt.Errorf("filter.games: %w", err)
		}
	}
	if j.Study.By == "" || j.Grouping() != "" || !j.purpose.Uses(configs.Grouping) {
		return &j, nil
	}
	j.Groups, err = sample.ReadGroups(groups)
	if errors.Is(err, fs.ErrNotExist) {
		const unknown = "tune.by: %q is neither a file nor one of %s"
		return nil, Refusal{fmt.Errorf(unknown, groups, strings.Join(configs.Groupings, ", "))}
	} else if err != nil {
		return nil, fmt.Errorf("tune.by: %w", err)
	}
	return &j, nil
}

// Canonical spells a setting that has two spellings in one way, so that equal jobs have equal configs.
func Canonical(config configs.Config) configs.Config {
	if config.Ownership.Playouts == ownership.DefaultPlayouts {
		config.Ownership.Playouts = 0
	}
	return config
}

func bounds(span configs.Span) (r sample.Range) {
	r.Low, r.High, _ = span.Bounds()
	return r
}

// RefuseEngines is the Resolve of a job that scores its models after every move.
func RefuseEngines(j *Job) error {
	if i := slices.IndexFunc(j.Specs, influence.Spec.IsEngine); i >= 0 {
		return fmt.Errorf("models: %s is an engine, too slow to score after every move. "+
			"`seiryoku compare` scores it on a sample of positions", j.Specs[i].Name)
	}
	return nil
}

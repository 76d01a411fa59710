package job

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// A folder may be anybody's, so no job starts a program that only a folder names. The user must give it again.

func storedProgram(dir, what, flag, value string) error {
	return fmt.Errorf("%s names %s, and Seiryoku never starts a program that a folder names. If you trust it, "+
		"give it again: %s %s", dir, what, flag, text.ShellWord(value))
}

// RefuseStoredJudge fails if the job would judge by an engine that the user's own settings do not name.
func (j *Job) RefuseStoredJudge(dir string, own configs.Ownership) error {
	switch used := j.Ownership; {
	case !j.Judges():
	case used.Source == "gtp" && own.GTPCommand != used.GTPCommand:
		return storedProgram(dir, "a GTP engine as its judge", "--gtp-command", used.GTPCommand)
	case used.Source == "katago" && own.KataGoCommand != used.KataGoCommand:
		return storedProgram(dir, "KataGo as its judge", "--katago-command", used.KataGoCommand)
	case used.Source == "katago" && own.KataGoModel == "":
		return storedProgram(dir, "KataGo as its judge", "--katago-model", used.KataGoModel)
	}
	return nil
}

// RefuseStoredModels fails if one of the used models is a program, and is not among the user's own.
func RefuseStoredModels(dir string, used, own []influence.Spec) error {
	for _, spec := range used {
		isSame := func(other influence.Spec) bool {
			other.Name, other.TrainedOn = spec.Name, spec.TrainedOn
			return other.Without("engine_timeout").Equal(spec.Without("engine_timeout"))
		}
		switch what := "the program of the model " + spec.Name; {
		case !spec.IsProgram() || slices.ContainsFunc(own, isSame):
		case spec.Family == engine.CommandFamily:
			return storedProgram(dir, what, "--model-command", spec.Text("command"))
		case spec.Family == "katago":
			return storedProgram(dir, what, "its --katago-command, its --katago-visits and --katago-model", spec.Text("katago_model"))
		default:
			return storedProgram(dir, what, "--gtp-command", cmp.Or(spec.Text("gtp_command"), engine.GNUGoCommand))
		}
	}
	return nil
}

// AllModels are all that the job scores.
func (j *Job) AllModels() []influence.Spec { return slices.Concat(j.Specs, j.Studied) }

// StartsPrograms reports whether a judge or a model of the job is another program.
func (j *Job) StartsPrograms() bool {
	return j.Judges() && j.Ownership.Source != "playouts" || slices.ContainsFunc(j.AllModels(), influence.Spec.IsProgram)
}

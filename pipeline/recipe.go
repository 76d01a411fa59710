package pipeline

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// This file writes the shell commands that lead from game records to a folder. They name no path
// that the user did not type, so a stored run is called after its identity.

func nameOfRun(identity string) string {
	return fmt.Sprintf("run-%.3x", sha256.Sum256([]byte(identity)))
}

// stepsTo gives every step up to a complete folder, whose own step writes to out.
func stepsTo(f *folder.Folder, out string) []string {
	var lines []string
	for _, a := range input.Archives(f) {
		label := "SHA-256"
		if len(a.SHA256) < 2*sha256.Size {
			label = "The start of the SHA-256"
		}
		lines = append(lines, text.Printable(fmt.Sprintf("# %s of %s: %s", label, a.Name, a.SHA256)))
	}
	return append(earlierSteps(&f.Manifest), strings.Join(append(lines, commandOf(&f.Manifest, out)...), "\n"))
}

// earlierSteps leads to a job's stored inputs. Manifests of formats 1 to 3 do not hold those steps.
func earlierSteps(m *folder.Manifest) []string {
	steps := slices.Clone(m.Inputs.Steps)
	for i := 0; m.Inputs.Steps == nil && i < len(m.Inputs.Runs); i++ {
		identity := m.Inputs.Runs[i]
		if identity == "" {
			continue
		}
		more := []string{"# " + nameOfRun(identity) + " is a stored run that is gone, so its own steps are not known."}
		if run, err := folder.Open(m.Inputs.Locations[i]); err == nil && run.Manifest.Is(identity) && run.Manifest.ID != m.ID {
			more = stepsTo(run, nameOfRun(identity))
		}
		steps = append(steps, slices.DeleteFunc(more, func(step string) bool { return slices.Contains(steps, step) })...)
	}
	return steps
}

// commandOf has a flag for each setting that differs from its default. Models need a config, which then has them all.
func commandOf(m *folder.Manifest, out string) (lines []string) {
	purpose, _ := PurposeOf(m.Command) // For another program's command, the usual defaults will do.
	words := []string{"seiryoku", text.ShellWord(m.Command)}
	for i, path := range m.Inputs.Paths {
		if m.Inputs.IsRun(i) {
			path = nameOfRun(m.Inputs.Runs[i])
		} else if strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		if m.Command != demoPurpose.Name { // The demo takes no path.
			words = append(words, text.ShellWord(path))
		}
	}
	if words = append(words, "--out", out); m.AllowDamaged {
		words = append(words, "--allow-damaged")
	}
	defaults := purpose.DefaultConfig()
	if m.Inputs.Runs != nil && (m.Inputs.OtherSeed || m.FormatVersion <= 3) && m.Config.Seed == defaults.Seed {
		words = append(words, fmt.Sprint("--seed=", m.Config.Seed)) // It would otherwise take a stored run's.
	}
	if m.Inputs.PlayedOut && !m.Config.Ownership.PlayOut {
		words = append(words, "--play-out=false")
	}
	config, lines := forAReader(m, purpose)
	if len(config.Models) == 0 {
		return append(lines, strings.Join(append(words, config.Flags(defaults)...), " "))
	}
	file, _ := config.TOML(defaults) // It was read from a manifest.
	words = append(words, "--config", out+".toml")
	return append(lines, "cat > "+out+".toml <<'END'\n"+file+"END", strings.Join(words, " "))
}

// forAReader gives the settings that a job used, less what only its own machine or Python had. Comments say what that was.
func forAReader(m *folder.Manifest, purpose job.Purpose) (config configs.Config, comments []string) {
	config = purpose.DefaultConfig()
	for _, s := range configs.Settings() {
		if purpose.Uses(s.Topic) {
			s.Copy(&config, m.Config)
		}
	}
	for note, path := range map[string]*string{gamesNote: &config.Filter.Games, groupsNote: &config.Study.By} {
		if strings.HasPrefix(filepath.Base(filepath.Dir(*path)), job.ScratchPrefix) {
			*path = note
		}
	}
	if m.Selection.ListDigest != "" || m.Selection.GroupsDigest != "" {
		comments = append(comments, "# The folder of this step has a copy of each list, as .seiryoku/games.csv or .seiryoku/groups.csv.")
	}
	var inPython []string
	config.Models = nil
	for _, model := range m.Config.Models {
		if t := model.TrainedOn; t != nil && filepath.IsAbs(t.Tuning) {
			model.TrainedOn = new(*t)
			model.TrainedOn.Tuning = filepath.Base(t.Tuning)
		}
		if model.Family == job.PythonFamily {
			inPython = append(inPython, model.Name)
		} else {
			config.Models = append(config.Models, model)
		}
	}
	for _, name := range study.Slice.In(config) {
		if !study.IsBuiltIn(name) {
			inPython = append(inPython, name)
		}
	}
	if inPython != nil {
		const comment = "# No folder holds the code of these Python functions, so make this step's call in Python: "
		comments = append(comments, text.Printable(comment+strings.Join(inPython, ", ")))
	}
	return config, comments
}

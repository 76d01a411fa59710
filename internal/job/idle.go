package job

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
)

// Groups of keys, for Purpose.Uses.
var (
	// ModelKeys choose the models.
	ModelKeys = []string{"exponents", "radius", "radii", "edge", "walls", "strength", "models"}
	// EngineKeys set up an engine, as a model or to give ownership.
	EngineKeys = []string{
		"ownership.katago_command", "ownership.katago_model", "ownership.katago_visits",
		"ownership.gtp_command", "ownership.engine_timeout",
	}
	// PerGameKeys say which rows are stored for each game, and how. PerModelKeys do so for each game and model.
	PerGameKeys  = []string{"chunk_files", "positions_every", "stagger", "outlook"}
	PerModelKeys = []string{"maps_every", "classes"}
	// StudyKeys choose the positions and points that a study scores.
	StudyKeys = []string{"tune.target", "tune.moves", "tune.sample_every", "tune.max_games", "tune.holdout"}
)

// idleness is why a job would ignore a setting.
type idleness struct {
	reason string
	// misleads says that whoever gave the setting would take the result for something that it is not.
	misleads bool
}

// Check finds the requests that the job would ignore. It refuses a flag that would mislead, and
// gives a warning for the others. It never refuses the key of a file, since several jobs may share one.
func (j *Job) Check(requests Requests) (warnings []string, err error) {
	var reasons []string
	names := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(requests)) {
		request, name := requests[key], "--"+requests[key].Flag
		if request.Flag == "" && request.IsDefault { // `seiryoku config` prints every key with its default.
			continue
		} else if request.Flag == "" {
			name = "the config's " + key
		}
		idle := j.idleness(key)
		if idle.reason == "" {
			continue
		}
		if idle.misleads && request.Flag != "" && !request.IsDefault {
			return nil, Refusal{fmt.Errorf("%s would have no effect: %s", name, idle.reason)}
		}
		if names[idle.reason] == nil {
			reasons = append(reasons, idle.reason)
		}
		names[idle.reason] = append(names[idle.reason], name)
	}
	for _, reason := range reasons {
		warnings = append(warnings, fmt.Sprintf("warning: %s had no effect: %s", strings.Join(names[reason], ", "), reason))
	}
	return warnings, nil
}

// idleness is zero for a key that the job uses.
func (j *Job) idleness(key string) idleness {
	is := func(keys ...string) bool { return slices.Contains(keys, key) }
	o, isComparison := j.Ownership, j.Compared != nil
	judgesBy := func(source string) bool { return o.Source == source && j.purpose.uses("ownership.source") }
	startsKataGo, startsGTP := j.hasModel("katago"), j.hasModel("gnugo")
	if j.Judges() {
		startsKataGo, startsGTP = startsKataGo || judgesBy("katago"), startsGTP || judgesBy("gtp")
	}
	switch {
	case !j.purpose.uses(key):
		return idleness{j.purpose.Name + " does not use it", !is("seed", "encoding", "ownership.engine_timeout")}
	case is("encoding") && !j.ReadsRecords:
		return idleness{reason: "the records of a stored run have been read already"}
	case (is(PerGameKeys...) || is(PerModelKeys...)) && !j.StoresGames:
		return idleness{reason: "a tuning or comparison of a stored run does not store its games again"}
	case is("stagger") && j.MapsEvery == 0 && j.PositionsEvery == 0:
		return idleness{reason: "no maps or positions are stored"}
	case is("ownership.katago_model", "ownership.katago_visits") && !startsKataGo && !judgesBy("katago"):
		return idleness{"KataGo is neither a model nor the source of ownership here", isComparison}
	case is("ownership.gtp_command") && !startsGTP && !judgesBy("gtp"):
		return idleness{"no GTP engine is a model or the source of ownership here", isComparison}
	case is("ownership.katago_command") && !startsKataGo:
		return idleness{reason: "KataGo is not started here"}
	case is("ownership.engine_timeout") && !startsKataGo && !startsGTP:
		return idleness{reason: "no engine is started here"}
	case is("tune.holdout") && isComparison && !j.Compare.HeldOutOnly:
		return idleness{"a comparison holds games out only with --held-out-only", true}
	case is("tune.reference") && j.Tune.By == "":
		return idleness{"there are no groups without --by", true}
	case is(ModelKeys...) && !j.modelsDependOn(key):
		return idleness{j.whyNoModelTakes(key), true}
	}
	return idleness{}
}

func (j *Job) hasModel(family string) bool {
	isOfFamily := func(spec influence.Spec) bool { return spec.Family == family }
	return slices.ContainsFunc(j.Specs, isOfFamily) || slices.ContainsFunc(j.Compared, isOfFamily)
}

func (j *Job) whyNoModelTakes(key string) string {
	if tuned := j.Space.Model; tuned.Family != "" && key == "exponents" && tuned.Takes("exponent") {
		return "the tuning searches the exponent, and --range says where"
	} else if tuned.Family != "" {
		return "the family " + tuned.Family + " has no setting " + key
	}
	return "none of the models has this setting"
}

// modelsDependOn tries another value for one of ModelKeys, and reports whether the job's models change.
func (j *Job) modelsDependOn(key string) bool {
	other := j.Config
	toggle := func(option *string, value string) {
		if *option == "none" {
			*option = value
		} else {
			*option = "none"
		}
	}
	const unusual = 3.21
	switch key {
	case "models":
		return true
	case "exponents":
		other.Exponents = []float64{unusual}
	case "radius":
		other.Radius = unusual
	case "radii":
		other.Radii = []float64{unusual}
	case "edge":
		toggle(&other.Edge, "mirror")
	case "walls":
		toggle(&other.Walls, "block")
	case "strength":
		toggle(&other.Strength, "fitted")
	}
	changed, err := j.purpose.Job(other, j.Steps)
	return err != nil || !slices.Equal(changed.allModels(), j.allModels())
}

// allModels gives a tuned model with the same values for the parameters that are searched, whatever the config has.
func (j *Job) allModels() []influence.Spec {
	tuned := j.Space.Model
	for _, axis := range j.Space.Axes {
		tuned = tuned.With(axis.Name, axis.Low)
	}
	return slices.Concat(j.Specs, j.Compared, []influence.Spec{tuned, j.Space.Reference})
}

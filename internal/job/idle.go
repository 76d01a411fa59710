package job

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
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
	if notice := j.Notice(); notice != "" && j.purpose.Uses(configs.Judging) {
		warnings = append(warnings, notice)
	}
	var reasons []string
	names := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(requests)) {
		request, name := requests[key], "--"+requests[key].Flag
		if request.Flag == "" && request.IsDefault { // `seiryoku config` prints every key with its default.
			continue
		} else if request.Flag == "" {
			name = "the config's " + key
		}
		idle := j.idleness(configs.Find(key))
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

// idleness is zero for a setting that the job uses.
func (j *Job) idleness(s *configs.Setting) idleness {
	if !j.purpose.Uses(s.Topic) {
		return idleness{j.purpose.Name + " does not use it", !s.Harmless}
	}
	if own := j.purpose.Idle; own != nil && own(j, s.Key) != "" {
		return idleness{own(j, s.Key), true}
	}
	switch {
	case s.Key == "exponents" && len(j.Exponents) == 0: // That asks for no model.
	case s.Topic == configs.Reading && !j.ReadsRecords:
		return idleness{reason: "the records of a stored run have been read already"}
	case (s.Topic == configs.PerGame || s.Topic == configs.PerModel) && !j.StoresGames:
		return idleness{reason: "a tuning or comparison of a stored run does not store its games again"}
	case s.Key == "stagger" && j.MapsEvery == 0 && j.PositionsEvery == 0:
		return idleness{reason: "no maps or positions are stored"}
	case s.Key == "tune.reference" && j.Study.By == "":
		return idleness{"there are no groups without --by", true}
	case s.Topic == configs.Engines:
		return idleness{reason: j.WhyNoEngineTakes(s.Key)}
	case s.Parameter != "" && !j.AnyModelTakes(s.Key):
		return idleness{"none of the models takes this setting", true}
	}
	return idleness{}
}

// AnyModelTakes reports whether one of the job's models has the value of a key as a parameter.
func (j *Job) AnyModelTakes(key string) bool {
	feeds := func(model influence.Spec) bool { return configs.Find(key).Feeds(model, j.Config) }
	return slices.ContainsFunc(j.Specs, feeds) || slices.ContainsFunc(j.Studied, feeds)
}

// WhyNoEngineTakes is empty if a model or the judge uses one of the settings of engines. Those that decide
// a verdict also count where the games are judged already, since they must agree with the stored run's.
func (j *Job) WhyNoEngineTakes(key string) string {
	judge := ""
	if j.purpose.Uses(configs.Judging) {
		judge = j.Ownership.Source
	}
	switch {
	case j.AnyModelTakes(key):
	case key == "ownership.gtp_command" && judge != "gtp":
		return "no GTP engine is a model or the source of ownership here"
	case key == "ownership.katago_command" && (judge != "katago" || !j.Judges()):
		return "KataGo is not started here"
	case strings.HasPrefix(key, "ownership.katago") && judge != "katago":
		return "KataGo is neither a model nor the source of ownership here"
	case key == "ownership.engine_timeout" && (judge != "katago" && judge != "gtp" || !j.Judges()):
		return "no engine is started here"
	}
	return ""
}

package job

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
)

// valueOf gives a setting's value as JSON, in its one spelling.
func valueOf(s *configs.Setting, config configs.Config) string {
	text, _ := json.Marshal(s.Value(Canonical(config))) // A checked config has no NaN.
	return string(text)
}

// Uses reports whether the command can use the settings of a topic.
func (p Purpose) Uses(topic *configs.Topic) bool { return slices.Contains(p.Topics, topic) }

// Difference names a key that the command uses and whose values differ, with both values, or is empty.
func (p Purpose) Difference(held, wanted configs.Config) string {
	for _, s := range configs.Settings() {
		if there, here := valueOf(s, held), valueOf(s, wanted); p.Uses(s.Topic) && there != here {
			return fmt.Sprintf("%s was %s, and is now %s", s.Key, there, here)
		}
	}
	return ""
}

// Request is a setting that the user gave.
type Request struct {
	// Flag is empty for a key of a file or of a Config.
	Flag      string
	IsDefault bool
}

// Requests has a Request by key, for each setting that the user gave.
type Requests map[string]Request

// RequestsOf finds the keys that were given, or whose values are neither the command's defaults nor the usual ones.
func RequestsOf(config, defaults configs.Config) Requests {
	requests, usual := Requests{}, configs.Default()
	for _, s := range configs.Settings() {
		value := valueOf(s, config)
		isDefault := value == valueOf(s, defaults) || value == valueOf(s, usual)
		if flag, given := config.Given(s.Key); given || !isDefault {
			requests[s.Key] = Request{flag, isDefault}
		}
	}
	return requests
}

// Has reports whether the user gave a key.
func (r Requests) Has(key string) bool {
	_, has := r[key]
	return has
}

// Keep gives a config the values of a stored one, for each setting of the command that the user left out.
// It also gives the keys that this changes.
func (p Purpose) Keep(config, stored configs.Config) (kept configs.Config, keys []string) {
	requests := RequestsOf(config, p.DefaultConfig())
	kept = config
	for _, s := range configs.Settings() {
		isRadius := s.Parameter == "radius" && (requests.Has("radius") || requests.Has("radii"))
		if p.Uses(s.Topic) && !requests.Has(s.Key) && !isRadius && valueOf(s, stored) != valueOf(s, config) {
			s.Copy(&kept, stored)
			keys = append(keys, s.Key)
		}
	}
	return kept, keys
}

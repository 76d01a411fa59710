package job

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
)

// values gives each key of a config, such as "filter.years", with its value as JSON.
func values(config configs.Config) map[string]string {
	var top map[string]json.RawMessage
	text, _ := json.Marshal(Canonical(config)) // A checked config has no NaN.
	_ = json.Unmarshal(text, &top)
	all := map[string]string{}
	for key, value := range top {
		var section map[string]json.RawMessage
		switch {
		case string(value) == "null":
			all[key] = "[]"
		case json.Unmarshal(value, &section) != nil:
			all[key] = string(value)
		}
		for inner, value := range section {
			all[key+"."+inner] = string(value)
		}
	}
	return all
}

// Keys lists every key of a config, in order.
func Keys() []string { return slices.Sorted(maps.Keys(values(configs.Config{}))) }

func (p Purpose) uses(key string) bool {
	section, _, _ := strings.Cut(key, ".")
	return slices.Contains(p.Uses, key) || slices.Contains(p.Uses, section)
}

// Difference names a key that the command uses and whose values differ, with both values, or is empty.
func (p Purpose) Difference(held, wanted configs.Config) string {
	there, here := values(held), values(wanted)
	for _, key := range Keys() {
		if p.uses(key) && there[key] != here[key] {
			return fmt.Sprintf("%s was %s, and is now %s", key, there[key], here[key])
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
	requests, own, usual := Requests{}, values(defaults), values(configs.Default())
	for key, value := range values(config) {
		isDefault := value == own[key] || value == usual[key]
		if flag, given := config.Given(key); given || !isDefault {
			requests[key] = Request{flag, isDefault}
		}
	}
	return requests
}

// Has reports whether the user gave a key.
func (r Requests) Has(key string) bool {
	_, has := r[key]
	return has
}

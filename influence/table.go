package influence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Table gives the keys that are set, as a [[models]] table of a config holds them.
func (s Spec) Table() map[string]any {
	table := map[string]any{}
	for key, value := range s.values {
		if p, _ := s.Parameter(key); p.Whole && p.Check(value) == nil {
			value = int64(s.Value(key))
		}
		if weights, isTable := value.([]Weight); isTable {
			value = rowsOf(weights)
		}
		table[key] = value
	}
	if s.TrainedOn != nil {
		table[trainedOnKey] = s.TrainedOn.table()
	}
	for key, word := range map[string]string{"name": s.Name, "family": s.Family} {
		if word != "" {
			table[key] = word
		}
	}
	return table
}

// SpecOf undoes [Spec.Table], for a table as a TOML or JSON decoder gives it. It leaves the values for Resolve to
// check, so it also reads the models of a family that this program lacks. Keys may be in any letter case.
func SpecOf(table map[string]any) (s Spec, err error) {
	keys := slices.Sorted(maps.Keys(table))
	labels := map[string]*string{"name": &s.Name, "family": &s.Family}
	for _, key := range keys {
		if label := labels[strings.ToLower(key)]; label != nil && convert(table[key], label) != nil {
			return Spec{}, fmt.Errorf("%s cannot be %.40q", key, fmt.Sprint(table[key]))
		}
	}
	for _, key := range keys {
		if labels[strings.ToLower(key)] != nil {
			continue
		}
		value := table[key]
		if strings.EqualFold(key, trainedOnKey) {
			if s.TrainedOn, err = trainingOf(value); err != nil {
				return Spec{}, err
			}
			continue
		}
		for _, p := range s.Parameters() {
			if strings.EqualFold(p.Name, key) {
				key = p.Name
			}
		}
		var number float64
		if key == weightTable.Name {
			if value, err = weightsOf(value); err != nil {
				return Spec{}, err
			}
		} else if value != nil && convert(value, &number) == nil {
			value = number
		}
		s = s.With(key, value)
	}
	return s, nil
}

// convert stores a decoded value under the type of into.
func convert(value, into any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// MarshalJSON writes [Spec.Table].
func (s Spec) MarshalJSON() ([]byte, error) { return json.Marshal(s.Table()) }

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Spec) UnmarshalJSON(text []byte) (err error) {
	var table map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // A float cannot hold every seed.
	if err := decoder.Decode(&table); err != nil {
		return err
	}
	*s, err = SpecOf(table)
	return err
}

package influence

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Table gives the keys that are set, as a [[models]] table of a config holds them.
func (s Spec) Table() map[string]any {
	table := map[string]any{}
	for key, field := range s.texts() {
		if *field != "" {
			table[key] = *field
		}
	}
	for key, value := range s.numbers() {
		table[key] = value
		if p, _ := s.family().parameter(key); p.Whole && p.Check(value) == nil {
			table[key] = int64(value)
		}
	}
	var rows [][]any
	for _, w := range s.Weights() {
		rows = append(rows, []any{w.DX, w.DY, w.Weight})
		table[weightsKey] = rows
	}
	return table
}

// SpecOf undoes [Spec.Table], for a table as a TOML or JSON decoder gives it. It checks types only,
// so it also reads the models of a family that this program lacks. Keys may be in any letter case.
func SpecOf(table map[string]any) (Spec, error) {
	var s Spec
	numbers := map[string]float64{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		field, isText := s.texts()[strings.ToLower(key)]
		var err error
		if strings.EqualFold(key, weightsKey) {
			weights, err := weightsOf(table[key])
			if err != nil {
				return Spec{}, err
			}
			s = s.WithWeights(weights)
		} else if isText {
			err = convert(table[key], field)
		} else {
			numbers[key], err = toNumber(table[key])
		}
		if err != nil {
			return Spec{}, fmt.Errorf("%s cannot be %.40q", key, fmt.Sprint(table[key]))
		}
	}
	known := slices.Concat(s.Parameters(), usualParameters)
	for key, value := range numbers {
		i := slices.IndexFunc(known, func(p Parameter) bool { return strings.EqualFold(p.Name, key) })
		switch {
		case i < 0:
			s = s.With(key, value)
		case value != 0 || !hasField(known[i].Name) || s.Takes(known[i].Name) && known[i].Check(0) == nil:
			s = s.With(known[i].Name, value) // Any other zero stands for the default, as in a field.
		}
	}
	return s, nil
}

func hasField(name string) bool {
	return slices.ContainsFunc(usualParameters, func(p Parameter) bool { return p.Name == name })
}

func toNumber(value any) (number float64, err error) {
	if number, ok := value.(float64); ok { // It may be one that JSON lacks, for Resolve to refuse.
		return number, nil
	}
	err = convert(value, &number)
	return number, err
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
	if err := json.Unmarshal(text, &table); err != nil {
		return err
	}
	*s, err = SpecOf(table)
	return err
}

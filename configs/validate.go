package configs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/record"
)

// Error is a senseless value of a key.
type Error struct {
	Key   string
	Cause error
}

func (e Error) Error() string { return e.Key + ": " + e.Cause.Error() }

// Unwrap gives the cause.
func (e Error) Unwrap() error { return e.Cause }

// Validate reports the first senseless value, as an Error. Whether a study can do
// what its settings ask for is left to that study, since other jobs may share the config.
func (c Config) Validate() error {
	for _, s := range settings {
		if err := s.check(s.Value(c)); err != nil {
			return Error{s.Key, err}
		}
	}
	isBlank := func(name string) bool { return strings.Trim(strings.TrimSpace(name), ", ") == "" }
	switch o := c.Ownership; {
	case o.Source == "katago" && o.KataGoModel == "":
		const missing = "KataGo needs a network file (--katago-model), as katagotraining.org has"
		return Error{"ownership.katago_model", errors.New(missing)}
	case o.Source == "gtp" && strings.TrimSpace(o.GTPCommand) == "":
		return Error{"ownership.gtp_command", errors.New(`name the engine, as in --gtp-command "gnugo --mode gtp"`)}
	case slices.ContainsFunc(c.Filter.Players, isBlank):
		return Error{"filter.player", fmt.Errorf("%q is no name", c.Filter.Players[slices.IndexFunc(c.Filter.Players, isBlank)])}
	}
	if err := record.CheckEncoding(c.Encoding); err != nil {
		return Error{"encoding", err}
	}
	_, err := c.Specs()
	return err
}

func (s *Setting) check(value any) (err error) {
	if p, isOfPowerLaws := (influence.Spec{}).Parameter(s.Parameter); isOfPowerLaws {
		numbers, isList := value.([]float64)
		for _, number := range numbers {
			err = cmp.Or(err, p.Check(number))
		}
		if p.Kind == influence.Choice {
			return checkChoice(value.(string), p.Choices)
		}
		if !isList {
			err = p.Check(value)
		}
		return err
	}
	switch value := value.(type) {
	case Span:
		_, _, err = value.Bounds()
	case Board:
		_, err = value.Size()
	case string:
		err = checkChoice(value, s.Choices)
	case int:
		err = s.checkRange(float64(value))
	case float64:
		err = s.checkRange(value)
	}
	return err
}

func checkChoice(value string, choices []string) error {
	if choices == nil || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s", value, strings.Join(choices, ", "))
}

func (s *Setting) checkRange(value float64) error {
	if s.Min == s.Max || value >= s.Min && value <= s.Max {
		return nil
	}
	plain := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	return fmt.Errorf("%s is not between %s and %s", plain(value), plain(s.Min), plain(s.Max))
}

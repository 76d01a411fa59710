package configs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
)

// Topic is a group of settings that are used together. Each kind of job lists the topics that it uses.
type Topic struct {
	// Title heads its flags in a command's help. Topics may share one.
	Title string
}

// Setting is a row of the table of settings, from which follow a config's keys, the flags and the checks.
type Setting struct {
	// Key has the section of a config file before a dot, as in "filter.years".
	Key   string
	Topic *Topic
	// Flag is by default the key without its section, with dashes. NoFlag is for a key that has none.
	Flag string
	// Help is a phrase for a flag's usage, with the name of its value in backticks. More adds sentences in a config.
	Help, More string
	// Default is set by Declare, and has the type of the setting's values.
	Default any
	// Choices, if any, are the texts that are allowed. Min and Max bound a number, unless both are 0.
	Choices  []string
	Min, Max float64
	// Separators are the characters between the items of a list that is given as one text. A list's flag may be repeated.
	Separators string
	// Parameter names the parameter of models that takes this value, where a model leaves it out.
	Parameter string
	// Common says that most users need it, so that --help shows its flag.
	Common bool
	// Harmless says that nobody would mistake a result if the setting were ignored, so that gets only a warning.
	Harmless bool

	get func(*Config) any
	set func(*Config, any)
}

// NoFlag is the Flag of a setting that only a config can give.
const NoFlag = "-"

var settings []*Setting

// Settings lists them all, in the order in which they were declared.
func Settings() []*Setting { return slices.Clone(settings) }

// Find is nil for an unknown key.
func Find(key string) *Setting {
	if i := slices.IndexFunc(settings, func(s *Setting) bool { return s.Key == key }); i >= 0 {
		return settings[i]
	}
	return nil
}

func add(s Setting, byDefault any) *Setting {
	if Find(s.Key) != nil {
		panic("configs: the key " + s.Key + " is declared twice")
	}
	s.Default, s.Flag = byDefault, cmp.Or(s.Flag, strings.ReplaceAll(s.name(), "_", "-"))
	settings = append(settings, &s)
	return &s
}

// field adds a setting that a field of Config holds.
func field[T any](of func(*Config) *T, byDefault T, s Setting) {
	s.get = func(c *Config) any { return *of(c) }
	s.set = func(c *Config, value any) { *of(c) = value.(T) }
	add(s, byDefault)
}

// Declared is a setting of a measure or a study.
type Declared[T any] struct{ *Setting }

// Declare adds a setting to the table. Call it while a package is initialised.
func Declare[T bool | int | float64 | string | []string](byDefault T, s Setting) Declared[T] {
	s.get = func(c *Config) any {
		if value, found := c.declared[s.Key]; found {
			return value
		}
		return byDefault
	}
	s.set = func(c *Config, value any) { c.declared = with(c.declared, s.Key, value) }
	return Declared[T]{add(s, byDefault)}
}

// In gives its value in a config.
func (d Declared[T]) In(c Config) T { return d.get(&c).(T) }

// Set changes its value in a config, without noting that the user gave it.
func (d Declared[T]) Set(c *Config, value T) { d.set(c, value) }

// Value gives the setting's value in a config, with the type of Default. An empty list is not nil.
func (s *Setting) Value(c Config) any {
	value := reflect.ValueOf(s.get(&c))
	if s.IsList() && value.IsNil() {
		value = reflect.MakeSlice(value.Type(), 0, 0)
	}
	return value.Interface()
}

// Copy gives one config the setting's value in another.
func (s *Setting) Copy(to *Config, from Config) { s.set(to, s.get(&from)) }

// IsList reports whether the setting has several values.
func (s *Setting) IsList() bool { return reflect.TypeOf(s.Default).Kind() == reflect.Slice }

// name is the key without its section.
func (s *Setting) name() string { return s.Key[strings.Index(s.Key, ".")+1:] }

// section is empty for a key of the top level.
func (s *Setting) section() string { return s.Key[:max(strings.Index(s.Key, "."), 0)] }

// Parse reads the texts of a flag. A list takes the items of all, and any other setting the last.
func (s *Setting) Parse(texts ...string) (value any, err error) {
	last := texts[len(texts)-1]
	switch s.Default.(type) {
	case []string:
		return s.items(texts), nil
	case []float64:
		return parseNumbers(strings.Split(strings.Join(texts, ","), ","))
	case bool:
		value, err = strconv.ParseBool(last)
	case int, int64:
		value, err = strconv.ParseInt(last, 10, 64)
	case float64:
		value, err = strconv.ParseFloat(last, 64)
	default:
		value = last
	}
	if err != nil {
		return nil, fmt.Errorf("%.40q is not %s", last, s.wanted())
	}
	return s.convert(value)
}

// items keeps a text that is only blanks, for a check to refuse.
func (s *Setting) items(texts []string) (items []string) {
	for _, text := range texts {
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(s.Separators, r) }) {
			items = append(items, cmp.Or(strings.TrimSpace(item), item))
		}
	}
	return items
}

func parseNumbers(words []string) (numbers []float64, err error) {
	for _, word := range words {
		number, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not a number", word)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// convert gives a value, as a TOML or JSON decoder has it, the type of Default.
func (s *Setting) convert(value any) (any, error) {
	if text, isText := value.(string); isText && s.Separators != "" {
		return s.items([]string{text}), nil
	}
	converted := reflect.New(reflect.TypeOf(s.Default))
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, converted.Interface())
	}
	if _, isModels := s.Default.([]influence.Spec); err != nil && !isModels {
		err = fmt.Errorf("%.40q is not %s", fmt.Sprint(value), s.wanted())
	}
	return converted.Elem().Interface(), err
}

func (s *Setting) wanted() string {
	switch s.Default.(type) {
	case bool:
		return "true or false"
	case int, int64:
		return "a whole number"
	case float64:
		return "a number"
	case []float64:
		return "a list of numbers"
	case []string:
		return "a text or a list of texts"
	}
	return "a text"
}

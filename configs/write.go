package configs

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/seiryoku-go/seiryoku/internal/text"
)

// tableOf gives some settings as a config file nests them.
func (c Config) tableOf(wanted func(*Setting) bool) map[string]any {
	table := map[string]any{}
	for _, s := range settings {
		if !wanted(s) {
			continue
		}
		section := table
		if name := s.section(); name != "" {
			if table[name] == nil {
				table[name] = map[string]any{}
			}
			section = table[name].(map[string]any)
		}
		section[s.name()] = s.Value(c)
	}
	return table
}

// MarshalJSON writes every key, as a manifest holds them.
func (c Config) MarshalJSON() ([]byte, error) {
	return json.Marshal(c.tableOf(func(*Setting) bool { return true }))
}

// TOML is a file with the keys in which c differs from base. Loaded over base, it gives the same settings as c.
func (c Config) TOML(base Config) (string, error) {
	table := c.tableOf(func(s *Setting) bool {
		return !reflect.DeepEqual(s.Value(c), s.Value(base)) || s.Key == "exponents" && len(c.Models) > 0
	})
	if table["models"] != nil {
		var models []map[string]any
		for _, model := range c.Models {
			models = append(models, model.Table())
		}
		table["models"] = models
	}
	text, err := toml.Marshal(table)
	return string(text), err
}

// Flags are the words of a shell command that give the settings in which c differs from base, but for its Models.
func (c Config) Flags(base Config) (words []string) {
	for _, s := range settings {
		value := s.Value(c)
		if reflect.DeepEqual(value, s.Value(base)) || s.Flag == NoFlag {
			continue
		}
		texts, isList := value.([]string)
		if numbers, isNumbers := value.([]float64); isNumbers {
			value = strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ",")
		}
		if !isList {
			texts = []string{fmt.Sprint(value)}
		}
		for _, word := range texts {
			if word = "=" + text.ShellWord(word); !isList && value == true {
				word = ""
			}
			words = append(words, "--"+s.Flag+word)
		}
	}
	return words
}

// PresetText is a preset's file, comments included.
func PresetText(name string) (string, error) {
	if name == "default" {
		return defaultText(), nil
	}
	text, err := presets.ReadFile(name + ".toml")
	if err != nil {
		return "", fmt.Errorf("no preset %q; the presets are %s", name, strings.Join(Presets(), ", "))
	}
	return string(text), nil
}

const (
	defaultHead = `# Every key, with its default. Your own config needs only the keys that it changes, and flags override it.
# docs/glossary.md defines the terms.
`
	modelExample = `# [[models]]
# family = "exponential"
# base = 0.5
# name = "halving"
`
)

// defaultText explains every key. default.toml is a copy of it, for those who read the repository.
func defaultText() string {
	var sections []string
	texts, defaults := map[string]string{}, Default()
	for _, s := range settings {
		if !slices.Contains(sections, s.section()) {
			sections = append(sections, s.section())
		}
		help := strings.ReplaceAll(s.Help, "`", "")
		text := "\n# " + strings.ToUpper(help[:1]) + help[1:] + ".\n"
		if s.More != "" {
			text += "# " + s.More + "\n"
		}
		line, _ := toml.Marshal(map[string]any{s.name(): s.Value(defaults)}) // A default is a plain value.
		if s.Key == "models" {
			line = []byte(modelExample)
		}
		texts[s.section()] += text + string(line)
	}
	whole := defaultHead + texts[""]
	for _, section := range sections[1:] {
		whole += "\n[" + section + "]" + texts[section]
	}
	return whole
}

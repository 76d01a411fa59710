package configs

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed *.toml
var presets embed.FS

// Presets lists the names that Load takes in place of a file.
func Presets() []string {
	names, _ := fs.Glob(presets, "*.toml")
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".toml")
	}
	return names
}

// Load reads a preset by name, or else a TOML file, over the defaults. It checks
// keys and types. Call Validate for the values, once any changes are made.
func Load(presetOrPath string) (Config, error) { return Default().Load(presetOrPath) }

// Load is like the function Load, but the keys that the file leaves out come from c.
func (c Config) Load(presetOrPath string) (Config, error) {
	if presetOrPath == "default" { // A command's own defaults stay.
		return c, nil
	}
	text, err := presets.ReadFile(presetOrPath + ".toml")
	isFile := err != nil
	if isFile {
		text, err = readSmallFile(presetOrPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no such file or preset; the presets are %s", strings.Join(Presets(), ", "))
	}
	if err == nil {
		c, err = c.parse(text, isFile)
	}
	if err != nil {
		return Config{}, fmt.Errorf("config %s: %w", presetOrPath, err)
	}
	return c.withTraining(text, filepath.Dir(presetOrPath)), nil
}

// largestFile is far above any real config: a kernel of the greatest reach takes about 150 kB.
const largestFile = 1 << 20 // Limit: A config file

func readSmallFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if len(text) > largestFile {
		return nil, errors.New("it is larger than 1 MiB, the limit for a config")
	}
	return text, err
}

// parse notes the keys of a user's file as given. Those of a preset are not the user's own.
func (c Config) parse(text []byte, isFile bool) (Config, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return Config{}, err
	}
	var table map[string]any
	err = toml.Unmarshal(text, &table)
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		lines := strings.Split(string(text), "\n")
		err = fmt.Errorf("line %d, %.80q: %w", line, strings.TrimSpace(lines[min(max(line, 1), len(lines))-1]), err)
	}
	if err != nil {
		return Config{}, err
	}
	values, given := byKey(table), c.given
	if values[IncludeResigned] == true {
		values["ownership.play_out"], c.hadIncludeResigned = true, true
	}
	delete(values, IncludeResigned)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := c.Set(key, values[key]); err != nil {
			return Config{}, atLine(text, key, err)
		}
	}
	if values["exponents"] == nil && len(c.Models) > 0 && !slices.ContainsFunc(c.Models, c.takesExponents) {
		c.Exponents = nil // A list of other models does not bring the default three along.
	}
	if !isFile {
		c.given = given
	}
	return c, nil
}

// IncludeResigned is a key that configs and manifests of release 0.3.0 and before have. play_out replaces it.
const IncludeResigned = "ownership.include_resigned"

// Notice says how a file was read otherwise than it is written, or is empty.
func (c Config) Notice() string {
	if !c.hadIncludeResigned {
		return ""
	}
	return "the config's include_resigned is taken for play_out, so resigned games are played out"
}

// byKey gives the values of a decoded config by their keys, such as "filter.years".
func byKey(table map[string]any) map[string]any {
	values := map[string]any{}
	for name, value := range table {
		section, isSection := value.(map[string]any)
		if !isSection || strings.EqualFold(name, "models") {
			values[strings.ToLower(name)] = value
			continue
		}
		for inner, value := range section {
			values[strings.ToLower(name+"."+inner)] = value
		}
	}
	return values
}

// atLine names the line that sets a key, if only one can be meant.
func atLine(text []byte, key string, err error) error {
	name := regexp.QuoteMeta(key[strings.Index(key, ".")+1:])
	found := regexp.MustCompile(`(?im)^[ \t]*`+name+`[ \t]*=`).FindAllIndex(text, 2)
	if len(found) != 1 {
		return err
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:found[0][0]], []byte("\n")), err)
}

// UnmarshalJSON reads the config of a manifest. It keeps the default of a key that is missing, and
// ignores one that this program lacks. No key counts as given.
func (c *Config) UnmarshalJSON(text []byte) error {
	var table map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // A float cannot hold every seed.
	if err := decoder.Decode(&table); err != nil {
		return err
	}
	*c = Default()
	for key, value := range byKey(table) {
		if err := c.Set(key, value); err != nil && Find(key) != nil {
			return err
		}
	}
	c.given = nil
	return nil
}

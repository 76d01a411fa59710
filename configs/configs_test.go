package configs_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	. "github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/measure/classes"
	_ "github.com/seiryoku-go/seiryoku/pipeline"
)

// The family "own" has its own defaults for two keys of the top level.
func init() {
	influence.Register(influence.Family{Name: "own", New: influence.New, Parameters: []influence.Parameter{
		{Name: "exponent", Default: 1.5, Max: 4}, {Name: "radius", Default: 5, Min: 1, Max: 9},
	}})
}

func loadText(t *testing.T, text string) (Config, error) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if err == nil {
		err = c.Validate()
	}
	return c, err
}

func names(c Config) (list []string) {
	specs, _ := c.Specs()
	for _, spec := range specs {
		list = append(list, spec.Name)
	}
	return list
}

func TestPresetsSurviveBeingWrittenOut(t *testing.T) {
	for _, name := range Presets() {
		preset, _ := Load(name)
		text, _ := preset.TOML(Default())
		again, err := loadText(t, text)
		if err != nil || len(names(preset)) == 0 || !slices.Equal(names(again), names(preset)) || classes.Wanted.In(again) != classes.Wanted.In(preset) {
			t.Errorf("%s: %v became %v, %v", name, names(preset), names(again), err)
		}
	}
}

func TestModelLists(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "power-2-r13 power-2.4-r13 power-3-r13",
		"exponents = [2, 3]\nradii = [4.5, 10]": "power-2-r4.5 power-3-r4.5 power-2-r10 power-3-r10",
		"[[models]]\nFamily = 'bouzy'\nDilations = 5\nerosions = 0":                          "bouzy-5-0",
		"[[models]]\nfamily = 'own'":                                                         "own-1.5-5",
		"exponents = [2]\nradius = 7\n[[models]]\nfamily = 'own'":                            "own-2-7",
		"exponents = [2]\n[[models]]\nfamily = 'own'\nexponent = 0":                          "power-2-r13 own-0-5",
		"exponents = [2, 2.0]":                                                               "power-2-r13",
		"[[models]]\nfamily = 'zobrist'":                                                     "zobrist",
		"exponents = [2]\n[[models]]\nfamily = 'zobrist'":                                    "power-2-r13 zobrist",
		"edge = 'mirror'\n[[models]]\nexponent = 1\n[[models]]\nexponent = 5\nedge = 'none'": "power-1-r13-mirror power-5-r13",
	} {
		if c, err := loadText(t, text); err != nil || strings.Join(names(c), " ") != want {
			t.Errorf("%q gives %v, %v; want %s", text, names(c), err, want)
		}
	}
}

func TestConfigsAsPeopleSaveThem(t *testing.T) {
	const plain = "radius = 7\n[filter]\nboard = 19\nhandicap = 0\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, text := range []string{plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", " \t\r\n"), wide} {
		if c, err := loadText(t, text); err != nil || c.Radius != 7 || c.Filter.Board != "19" || c.Filter.Handicap != "0" {
			t.Errorf("%q gives %+v, %v", text, c.Filter, err)
		}
	}
}

func TestErrorsNameTheKey(t *testing.T) {
	for text, want := range map[string]string{
		"\nexponent = 2":                      `line 2: unknown key "exponent"`,
		"[tune]\nobjectiv = 'brier'":          "tune.objectiv",
		"[[models]]\nbasis = 1":               "basis",
		"[[models]]\nexponent = 'two'":        "exponent must be a number",
		"[[models]]\nexponent = nan":          "NaN",
		"[[models]]\nfamily = 3":              "family cannot be",
		"radius = 'far'":                      "radius",
		"radius = 0":                          "radius",
		"radius = nan":                        "radius",
		"radii = [4, -1]":                     "radii",
		"exponents = []":                      "exponents",
		"exponents = [0]":                     "exponents",
		"exponents = [inf]":                   "exponents",
		"edge = 'wrap'":                       "edge",
		"maps_every = -1":                     "maps_every",
		"format = 'csv'":                      "format",
		"[ownership]\nsource = 'katago'":      "katago_model",
		"[filter]\nyears = '2000:1990'":       "filter.years",
		"[filter]\nboard = '99'":              "filter.board",
		"classes = 'yes'":                     "classes",
		"[tune]\nobjective = 'luck'":          "tune.objective",
		"[tune]\nholdout = nan":               "tune.holdout",
		"[[models]]\nname = 'one for three'":  "one for three",
		"[[models]]\nfamily = 'astrological'": "astrological",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an error that says %s", text, err, want)
		}
	}
}

func TestAHugeConfigIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.toml")
	if err := os.WriteFile(path, make([]byte, 2<<20), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); !strings.Contains(fmt.Sprint(err), "larger than 1 MiB") {
		t.Error(err)
	}
}

var update = flag.Bool("update", false, "write default.toml again")

func TestDefaultTOMLExplainsEveryKey(t *testing.T) {
	text, _ := PresetText("default")
	if *update {
		_ = os.WriteFile("default.toml", []byte(text), 0o644)
	}
	if file, _ := os.ReadFile("default.toml"); string(file) != text {
		t.Error("default.toml is out of date. Run go test ./configs -update")
	}
	c, err := loadText(t, text)
	if changed, _ := c.TOML(Default()); err != nil || changed != "" {
		t.Errorf("it changes %q, %v", changed, err)
	}
	for _, s := range Settings() {
		if _, given := c.Given(s.Key); !given && s.Key != "models" {
			t.Errorf("it lacks %s", s.Key)
		}
	}
}

func TestAListMayBeOneText(t *testing.T) {
	for _, players := range []string{`"Lee, A;Cho"`, `["Lee, A", "Cho"]`} {
		if c, err := loadText(t, "[filter]\nplayer = "+players); err != nil || !slices.Equal(c.Filter.Players, []string{"Lee, A", "Cho"}) {
			t.Errorf("%s gives %q, %v", players, c.Filter.Players, err)
		}
	}
}

func TestIncludeResignedIsTakenForPlayOut(t *testing.T) {
	for _, wanted := range []bool{false, true} {
		c, err := loadText(t, fmt.Sprint("[ownership]\nplay_out = false\ninclude_resigned = ", wanted))
		if err != nil || c.Ownership.PlayOut != wanted || (c.Notice() != "") != wanted {
			t.Errorf("%v gives %+v, %q, %v", wanted, c.Ownership, c.Notice(), err)
		}
	}
}

func TestAManifestKeepsEveryDigitOfASeed(t *testing.T) {
	c, again := Default(), Config{}
	c.Seed = math.MaxInt64 - 1
	if text, _ := json.Marshal(c); json.Unmarshal(text, &again) != nil || again.Seed != c.Seed {
		t.Errorf("got %d", again.Seed)
	}
}

package pipeline

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/internal/schema"
)

func TestListsOfFingerprints(t *testing.T) {
	one, two, other := strings.Repeat("1a", 16), strings.Repeat("2b", 16), strings.Repeat("3c", 16)
	spell := strings.NewReplacer("ONE", one, "TWO", two, "OTHER", other, "LOUD", strings.ToUpper(two)).Replace
	for text, refusal := range map[string]string{
		"ONE\rTWO\r": "",
		"# chosen\n#OTHER\nONE # the first\n\nLOUD":                                   "",
		"My list\nFingerprint\nONE\n\"\"\nTWO\n":                                      "",
		"source,fingerprint\rOTHER.sgf,ONE\rOTHER.sgf,TWO\r":                          "",
		"event,FINGERPRINT\n#1,ONE\n#2,LOUD\n":                                        "",
		"\ufeff\"name\";\" Fingerprint\"\r\n;\r\na,b;ONE\r\n\r\nc; TWO":               "",
		"sep=;\nMy \"best\" games\nkey\tfingerprint\n\tONE\nOTHER\tTWO":               "",
		",fingerprint,ownership,ownership_key\n0,ONE,\"[1 1\n -1]\",OTHER\n1,TWO,,\n": "",

		"name,fingerprint\nOTHER,\nb,TWO":    `line 2: the fingerprint ""`,
		"name,fingerprint\na,ONE\nb,1.2E+31": `line 3: the fingerprint "1.2e+31"`,
		"name,fingerprint\n\"a,ONE\nb,TWO":   "line 2",
		"fingerprint,Fingerprint\nONE,TWO":   "two columns",
		"OTHER.sgf,ONE":                      "line 1 has several",
		"ONE\nnonsense\nTWO":                 "line 2",
		"fingerprint\n1234\nTWO":             "line 2",
		"name,fingerprint\n":                 "lists no fingerprint",
	} {
		path := filepath.Join(writeFolder(t, map[string]string{"list": spell(text)}), "list")
		got, err := readFingerprints(path)
		if refusal != "" {
			wantError(t, err, refusal)
		} else if !slices.Equal(got, []string{one, two}) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestFingerprintsThatMatchNothingAreCounted(t *testing.T) {
	in := writeFolder(t, untidyFiles())
	whole := runTo(t, optionsFor(t, in))
	games := rowsOf(whole, schema.Games)
	text := strings.Join([]string{games[1].Fingerprint, games[2].Fingerprint, strings.Repeat("0", 32)}, "\n")
	list := filepath.Join(writeFolder(t, map[string]string{"list": text}), "list")
	sampled := quickTuning(t, in)
	sampled.Config.Filter.Sample = 1
	for name, options := range map[string]Options{
		"records": quickTuning(t, in), "a sample": sampled, "a stored run": quickTuning(t, whole),
	} {
		options.Config.Filter.Games = list
		must(Tune(ctx, options))
		if got := countsOf(options.Out).UnmatchedFingerprints; got != 1 {
			t.Errorf("%s: %d matched nothing", name, got)
		}
	}
}

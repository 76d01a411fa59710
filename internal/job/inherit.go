package job

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// Inherit gives a job the ownership settings under which its stored runs were judged, and refuses a request
// for others. It also refuses inputs whose games would have been judged by different methods.
//
// Every job takes played-out games, unless it is told not to. Without a seed of its own, it takes the least of theirs.
func (p Purpose) Inherit(config configs.Config, steps Steps, runs []*folder.Folder) (configs.Config, error) {
	if len(runs) == 0 {
		return config, nil
	}
	requests, o := RequestsOf(config, p.DefaultConfig()), &config.Ownership
	if !requests.Has("seed") {
		bySeed := func(a, b *folder.Folder) int { return cmp.Compare(a.Manifest.Config.Seed, b.Manifest.Config.Seed) }
		config.Seed = slices.MinFunc(runs, bySeed).Manifest.Config.Seed
	}
	isPlayedOut := func(run *folder.Folder) bool { return run.Manifest.Config.Ownership.PlayOut }
	if slices.ContainsFunc(runs, isPlayedOut) && !o.PlayOut {
		saidNo := requests.Has("ownership.play_out") || config.Study.Target == "territory" && p.Uses(configs.Sampling)
		if saidNo && steps.StoresGames {
			return config, otherSettings(runs[slices.IndexFunc(runs, isPlayedOut)], "play_out", true)
		}
		o.PlayOut = !saidNo
	}
	if err := checkMethods(runs); err != nil {
		return config, err
	}
	err := p.inheritMethod(&config, steps, requests, runs[0])
	return config, err
}

func otherSettings(run *folder.Folder, key string, value any) error {
	return fmt.Errorf("the games in %s were judged under other ownership settings, with %s = %v. "+
		"To judge them again, start from the records", run.Dir, key, value)
}

// inheritMethod copies the keys that decide a verdict.
func (p Purpose) inheritMethod(config *configs.Config, steps Steps, requests Requests, run *folder.Folder) error {
	asked, stored := &config.Ownership, run.Manifest.Config.Ownership
	var conflict error
	inherit := func(key string, field *string, value string) {
		if requests.Has("ownership."+key) && *field != value {
			conflict = cmp.Or(conflict, otherSettings(run, key, value))
		}
		*field = value
	}
	inheritNumber := func(key string, field *int, value, zero int) {
		given := strconv.Itoa(cmp.Or(*field, zero))
		inherit(key, &given, strconv.Itoa(cmp.Or(value, zero)))
		*field = value
	}
	// An engine that is only a model in this job may be set up in any way.
	j, err := p.Job(*config, steps)
	setUpAsModel := func(key string) bool { return err == nil && j.AnyModelTakes(key) && !j.Judges() && requests.Has(key) }
	inherit("source", &asked.Source, stored.Source)
	inheritNumber("playouts", &asked.Playouts, stored.Playouts, ownership.DefaultPlayouts)
	if stored.Source == "katago" && !setUpAsModel("ownership.katago_model") {
		if !sameNetwork(asked.KataGoModel, run) {
			inherit("katago_model", &asked.KataGoModel, stored.KataGoModel)
		}
		inheritNumber("katago_visits", &asked.KataGoVisits, stored.KataGoVisits, 1)
		if !requests.Has("ownership.katago_command") {
			asked.KataGoCommand = stored.KataGoCommand
		}
	}
	if stored.Source == "gtp" && !setUpAsModel("ownership.gtp_command") {
		inherit("gtp_command", &asked.GTPCommand, stored.GTPCommand)
	}
	return conflict
}

// sameNetwork reports whether a file is the network that judged a run, wherever it is now.
func sameNetwork(path string, run *folder.Folder) bool {
	judge := run.Manifest.Judge()
	return judge != nil && judge.NetworkSHA256 != "" && judge.NetworkSHA256 == NetworkChecksum(path)
}

// NetworkChecksum is empty for a file that cannot be read, which starting the engine then reports.
func NetworkChecksum(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// checkMethods requires all runs to have one method. Its versions may differ, since each game says which judged it.
func checkMethods(runs []*folder.Folder) error {
	const remedy = "so their games cannot be pooled. Make one of them again from its records, with the other's settings"
	first := runs[0]
	for _, run := range runs[1:] {
		a, b := method(&first.Manifest), method(&run.Manifest)
		if a != b || !haveOneNetwork(&first.Manifest, &run.Manifest) {
			return fmt.Errorf("%s was judged by %s, and %s by %s, %s", first.Dir, describeMethod(first, a),
				run.Dir, describeMethod(run, b), remedy)
		}
	}
	return nil
}

// method words all that decides a verdict, but for the version, the seed and the network.
func method(m *folder.Manifest) string {
	o := m.Config.Ownership
	words := fmt.Sprintf("%s (%d playouts", o.Source, cmp.Or(o.Playouts, ownership.DefaultPlayouts))
	switch o.Source {
	case "katago":
		words += ", " + text.Plural(o.KataGoVisits, "visit")
	case "gtp":
		words += ", " + o.GTPCommand
	}
	return words + ")"
}

func describeMethod(run *folder.Folder, method string) string {
	if o := run.Manifest.Config.Ownership; o.Source == "katago" {
		return method + " with " + o.KataGoModel
	}
	return method
}

// haveOneNetwork goes by the checksums, or for formats 1 and 2 by the names of the files.
func haveOneNetwork(a, b *folder.Manifest) bool {
	if a.Judge() != nil && b.Judge() != nil {
		return a.Judge().NetworkSHA256 == b.Judge().NetworkSHA256
	}
	x, y := a.Config.Ownership, b.Config.Ownership
	return x.Source != "katago" || filepath.Base(x.KataGoModel) == filepath.Base(y.KataGoModel)
}

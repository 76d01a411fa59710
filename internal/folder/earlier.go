package folder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// This file has what is needed only to open the folders of earlier releases: format 1, which release 0.1.0
// wrote, format 2 of release 0.2.0, and format 3 of release 0.3.0.

// upgrade fills in the keys that the manifest's own format lacked.
func (m *Manifest) upgrade() {
	if m.FormatVersion == 1 {
		m.Command, m.ID = earlierCommand(m.Command, m.Inputs.Paths), earlierRunID(m.Counts)
	}
	in := &m.Inputs
	if m.FormatVersion <= 2 && m.SourceRun != "" { // A study had the counts of its source.
		in.SourceID = cmp.Or(in.SourceID, earlierRunID(m.Counts))
	}
	if m.FormatVersion <= 2 && (in.Stored || m.SourceRun != "") {
		in.Runs = []string{in.SourceID + ":" + in.Digest}
	}
	m.Selection.Listed = max(m.Selection.Listed, len(m.Selection.Fingerprints))
	var config struct{ Ownership map[string]any }
	_ = json.Unmarshal(m.keys["config"], &config) // It has been read once.
	m.IncludedResigned = config.Ownership["include_resigned"] == true
	if !m.Complete { // It starts again, and playing out has taken the place of that setting.
		m.ID, m.Config.Ownership.PlayOut = "", m.Config.Ownership.PlayOut || m.IncludedResigned
	}
}

// earlierCommand corrects format 1, which calls every run from an fs.FS a demo.
func earlierCommand(command string, paths []string) string {
	if command == "demo" && !slices.Equal(paths, []string{"demo"}) {
		return "run"
	}
	return command
}

// earlierRunID stands in for the ID that a run of format 1 lacks.
func earlierRunID(c Counts) string {
	return fmt.Sprint(c.Games, c.Moves, c.Judged, c.LeadsEqual, c.LeadsWithin2)
}

// checkFormat1Rows stands in for the list of parts that format 1 lacks. Each part of a table must be whole,
// and their rows must add up to the run's counts.
func checkFormat1Rows(name string, parts []table.File, c Counts, config configs.Config) error {
	var total int64
	for _, part := range parts {
		rows, err := table.Count(part)
		if err != nil {
			return fmt.Errorf("the committed part %s is cut or damaged (%w)", part.Path, err)
		}
		total += rows
	}
	expected := map[string]int64{Games.Name: c.Games, Rejects.Name: c.Rejected, Moves.Name: c.Moves}
	if specs, err := config.Specs(); err == nil { // This program may lack one of the run's families.
		expected["scores"] = c.Moves * int64(len(specs))
	}
	if want, known := expected[name]; known && total != want {
		return fmt.Errorf("%s has %d rows, not %d: a part is gone or was added", filepath.Dir(parts[0].Path), total, want)
	}
	return nil
}

// pictures are the figures that formats 1 and 2 may have.
var pictures = []string{
	"exponent_curve", "accuracy_by_move", "accuracy_by_line", "exponent_by_radius",
	"paired_differences", "move_classes", "sensitivity", "calibration",
	"parameter_map", "shape", "kernel", "ranking", "precision_by_coverage", "gain_by_move",
	"outlook_by_move", "moyo_kept", "moyo_by_player", "moyo_by_era",
}

// mayHaveWritten reports whether formats 1 and 2 have a figure or config of this name, which has forward slashes.
func mayHaveWritten(name string) bool {
	figure := strings.TrimPrefix(strings.TrimSuffix(name, path.Ext(name)), "figures/")
	return name == "best.toml" || slices.Contains(pictures, figure)
}

// format1Wrote guesses whether such a file in a folder of format 1 is Seiryoku's own. That release left no marks,
// but wrote its report last, and named each figure in it.
func format1Wrote(dir, name string, isTuning bool) bool {
	reportPath := filepath.Join(dir, "report.html")
	file, errFile := os.Stat(filepath.Join(dir, name))
	report, errReport := os.Stat(reportPath)
	if errFile != nil || errReport != nil || file.ModTime().After(report.ModTime()) {
		return false
	}
	if name == "best.toml" {
		return isTuning
	}
	page, _ := os.ReadFile(reportPath) // If it cannot be read, it names nothing.
	return bytes.Contains(page, []byte(strings.TrimSuffix(name, path.Ext(name))+".svg"))
}

// FillIn gives a row of games the columns that its format lacks and that the manifest tells.
func (f *Folder) FillIn(row *Game) {
	m := &f.Manifest
	if row.Input == "" && row.Source != "" {
		row.Input = earlierInput(m.Inputs.Paths, row.Source)
	}
	if m.FormatVersion <= 3 && row.Cohort != "" {
		row.OwnershipVersion = table.Some(int32(m.OwnershipVersion))
	}
}

// earlierInput gives the column input, which formats 1 and 2 lack: the path of the run under which a game's source lies.
// A run that was made from a stored run no longer knows that path, and gives its own first one.
func earlierInput(paths []string, source string) (input string) {
	for _, given := range paths {
		name := path.Clean(filepath.ToSlash(given))
		if len(given) > len(input) && (source == name || strings.HasPrefix(source, name+"/")) {
			input = given
		}
	}
	if input == "" && len(paths) > 0 {
		return paths[0]
	}
	return input
}

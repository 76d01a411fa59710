package tune

import (
	"bytes"
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/job"
)

// winnerConfig is a config for any command. Its model says what it was tuned on, which a comparison then leaves out.
func winnerConfig(a *Answer, j *job.Job) []byte {
	text := fmt.Appendf(nil, "# The best %s by %s on %s, over %d games on %s.\n",
		a.Parameter, a.Objective, a.Target, a.Games, a.Board)
	text = fmt.Appendf(text, "seed = %d\n", j.Seed)
	keys := keysOf(a.Winner)
	if a.Family == "power" { // As top-level keys, they also serve any models that are added to the file.
		text, keys = append(text, keys...), ""
	}
	var training bytes.Buffer
	// It holds only plain values.
	_ = toml.NewEncoder(&training).SetTablesInline(true).Encode(map[string]any{"trained_on": a.Winner.Table()["trained_on"]})
	return fmt.Appendf(text, "\n[[models]]\nfamily = %q\n%s%s\n[tune]\nholdout = %v\n", a.Family, keys, &training, j.Study.Holdout)
}

func keysOf(w influence.Spec) (keys string) {
	for _, p := range w.Parameters() {
		switch {
		case w.Family == "power" && p.Name == "exponent":
			keys += fmt.Sprintf("exponents = [%v]\n", w.Value(p.Name))
		case p.Kind == influence.Number:
			keys += fmt.Sprintf("%s = %v\n", p.Name, w.Value(p.Name))
		case p.Kind == influence.Table:
			keys += p.Name + " = [\n"
			for _, weight := range w.Weights() {
				keys += fmt.Sprintf("  [%d, %d, %v],\n", weight.DX, weight.DY, weight.Weight)
			}
			keys += "]\n"
		default:
			line, _ := toml.Marshal(map[string]string{p.Name: w.Text(p.Name)}) // Any text can be written.
			keys += string(line)
		}
	}
	return keys
}

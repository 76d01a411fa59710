// Package verdict gives each game its final ownership from the source that a config names:
// an earlier run, playouts, or an engine. Package ownership holds the method itself.
package verdict

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/engine"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

// Verdict is a game's final ownership, and where it came from.
type Verdict struct {
	ownership.Result
	// Key is equal for games that get the same Result, and empty for those that are not judged.
	Key string
	// Version is that of the method which gave the Result.
	Version int
	// Reused says that the Result came from an earlier run.
	Reused bool
	// Settled marks the settled points of a resigned game, which an earlier release stored. No new job uses them.
	Settled bool
}

// Judge judges one game at a time. A job that judges none has a nil one, which does nothing.
type Judge struct {
	settings ownership.Settings
	engine   ownership.Engine
	judge    *ownership.Judge
	known    *Known
	playsOut bool
	// rejudges says that the built-in judge takes the place of a stored verdict of another seed.
	rejudges bool
	// method is every setting that can change a verdict.
	method string
}

// NewJudge fails if the job's engine is not installed. known may be nil. The caller must Close it.
func NewJudge(resolved *job.Job, known *Known) (j *Judge, err error) {
	if !resolved.Judges() { // The engine that judged a stored run may well be gone.
		return nil, nil
	}
	o := resolved.Ownership
	j = &Judge{
		settings: ownership.Settings{Seed: uint64(resolved.Seed), Playouts: o.Playouts},
		method:   fmt.Sprint(ownership.Version, resolved.Seed, o.Playouts, o.Source),
		known:    known, playsOut: o.PlayOut, rejudges: resolved.Rejudges(),
	}
	switch o.Source {
	case "katago":
		j.engine, err = engine.KataGoJudge(engine.KataGoOptions{
			Command: o.KataGoCommand, Model: o.KataGoModel, Visits: o.KataGoVisits, Patience: engine.PatienceOf(o.EngineTimeout),
		})
		j.method += fmt.Sprintf(" %q %q %d", o.KataGoCommand, o.KataGoModel, o.KataGoVisits)
		if network, err := os.Stat(o.KataGoModel); err == nil { // A new network may be saved under an old name.
			j.method += fmt.Sprint(" ", network.Size())
		}
	case "gtp":
		j.engine, err = engine.GTPJudge(o.GTPCommand, engine.PatienceOf(o.EngineTimeout))
		j.method += fmt.Sprintf(" %q", o.GTPCommand)
	}
	if err != nil {
		return nil, err
	}
	j.Restart()
	return j, nil
}

// Restart drops the working memory, which a panic may have left in any state.
func (j *Judge) Restart() {
	if j != nil {
		j.judge = ownership.NewJudge(j.settings, j.engine)
	}
}

// Judge needs the replay loaded with g. It fails only if ctx ends or the engine does not work.
func (j *Judge) Judge(ctx context.Context, g *game.Game, replay *game.Replay) (v Verdict, err error) {
	if g.LacksStones() {
		v.Warning = folder.StonesMissing + ": the record lacks stones that were on the board, so it has no ownership"
		return v, nil
	}
	v.Key, v.Version = j.key(g), ownership.Version
	v.Result, v.Reused = j.known.lookUp(v.Key)
	if !v.Reused {
		v.Result, err = j.judge.Judge(ctx, g, replay)
	}
	if err != nil {
		return v, err
	}
	return j.complete(ctx, v, g, replay)
}

// Revise gives the verdict on a game of a stored run with some seed. Under another seed it guesses the ending
// again, and a job that stores its games also judges again. Territory marks are not stored, so their verdict stays.
func (j *Judge) Revise(ctx context.Context, row *folder.GameOwnership, seed int64, g *game.Game, replay *game.Replay,
) (Verdict, error) {
	v := Stored(row)
	switch {
	case j == nil || uint64(seed) == j.settings.Seed:
	case j.rejudges && v.Source != "marks" && ownership.Classify(g) == ownership.Counted:
		return j.Judge(ctx, g, replay)
	case v.PlayedOut:
		v = Verdict{Result: ownership.Result{Warning: v.Warning}}
	}
	return j.complete(ctx, v, g, replay)
}

// complete gives an ending to a game whose verdict wants one, if the job plays games out.
// It keeps the warning that says why the record gave no ownership.
func (j *Judge) complete(ctx context.Context, v Verdict, g *game.Game, replay *game.Replay) (ended Verdict, err error) {
	if v.Settled {
		v = Verdict{}
	}
	if j == nil || !j.playsOut {
		return v, nil
	}
	if columns := v.Columns(); !columns.WantsEnding() {
		return v, nil
	}
	ended.Key, ended.Version = j.keyOf(g, "played out"), ownership.Version
	ended.Result, ended.Reused = j.known.lookUp(ended.Key)
	if !ended.Reused {
		ended.Result, err = j.judge.PlayOut(ctx, g, replay)
	}
	if !ended.Failed {
		ended.Warning = v.Warning
	}
	return ended, err
}

// EngineVersion is empty unless an engine has been started.
func (j *Judge) EngineVersion() string {
	if j == nil || j.engine == nil {
		return ""
	}
	return j.engine.(engine.Client).Version()
}

// Close stops the engine, if there is one.
func (j *Judge) Close() {
	if j != nil && j.engine != nil {
		_ = j.engine.Close() // Its verdicts are already in hand.
	}
}

// key gives a rotated copy another key, as its owners lie on other points.
func (j *Judge) key(g *game.Game) string {
	status := ownership.Classify(g)
	if status == ownership.Unfinished || status == ownership.Resigned {
		return ""
	}
	facts := fmt.Sprintf("%d %s", status, ownership.Depends(g))
	if status == ownership.Marked {
		facts += fmt.Sprint(slices.Sorted(slices.Values(g.BlackMarks)), slices.Sorted(slices.Values(g.WhiteMarks)))
	}
	return j.keyOf(g, facts)
}

// keyOf takes the facts that a verdict depends on, besides the method and the moves.
func (j *Judge) keyOf(g *game.Game, facts string) string {
	fingerprint := g.OrientedFingerprint()
	text := fmt.Appendf(fingerprint[:], "%s %s", j.method, facts)
	if j.engine != nil { // An engine is told these too.
		text = fmt.Appendf(text, " %v %v %d %q", g.HasKomi, g.Komi, g.Handicap, g.Rules)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

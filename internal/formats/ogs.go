package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/seiryoku-go/seiryoku/game"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// wrapped is a record, or the answer of the site's API, which has one under "gamedata".
type wrapped struct {
	ogsGame
	Gamedata json.RawMessage
}

// ogsGame has the keys that are used. A list of points is their SGF names, joined.
type ogsGame struct {
	Width, Height, Komi, Handicap json.Number
	Rules, Phase, Outcome         string
	Name                          string      `json:"game_name"`
	StartTime                     json.Number `json:"start_time"`

	Players struct{ Black, White ogsPlayer }
	BlackID json.Number `json:"black_player_id"`
	WhiteID json.Number `json:"white_player_id"`
	// Winner is a player's id, or a colour's name.
	Winner json.RawMessage

	FreePlacement  *bool                          `json:"free_handicap_placement"`
	ScoresHandicap *bool                          `json:"score_handicap"`
	Imported       json.RawMessage                `json:"ogs_import"`
	InitialPlayer  string                         `json:"initial_player"`
	InitialState   *struct{ Black, White string } `json:"initial_state"`
	Moves          json.RawMessage

	// Removed is the stones that the players agreed to be dead, and the empty points that they called dame.
	Removed string
	Score   struct{ Black, White ogsScore }
	// OriginalSGF is the file that a user uploaded.
	OriginalSGF string `json:"original_sgf"`
}

type ogsPlayer struct {
	ID, Rank, Ranking json.Number
	Username, Name    string
	// Pro and Professional are true or 1 if so.
	Pro, Professional any
}

type ogsScore struct {
	Points string `json:"scoring_positions"`
}

// read takes any error from decoding w, which counts for nothing if the game is in Gamedata.
func (w *wrapped) read(d record.Draft, err error) (*game.Game, error) {
	r := &w.ogsGame
	if bytes.HasPrefix(w.Gamedata, []byte("{")) {
		r = new(ogsGame)
		err = json.Unmarshal(w.Gamedata, r)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := cmp.Or(strings.TrimPrefix(wrong.Field, "ogsGame."), "a game")
		return nil, d.Errorf(record.ReasonSyntax, "%s cannot be a JSON %.20s", name, wrong.Value)
	}
	switch {
	case err != nil:
		return nil, d.Errorf(record.ReasonSyntax, "%.100s", err)
	case r.OriginalSGF != "":
		return r.upload(&d)
	case len(r.Moves) == 0:
		return nil, d.Errorf(record.ReasonEmpty, `the object has no "moves", so it is no game`)
	}
	if err := d.SetSize(cmp.Or(plain(r.Width), "19"), cmp.Or(plain(r.Height), "19")); err != nil {
		return nil, err
	}
	r.describe(&d)
	if err := r.play(&d); err != nil {
		return nil, err
	}
	// Old games do not list their handicap stones.
	layout := record.Turned
	if d.Game.Handicap > 3 {
		layout = record.Usual
	} else if r.Imported != nil {
		layout = record.Mirrored
	}
	g := d.Finish(layout, record.Usual, record.Turned)
	if g.Handicap > 0 && r.withholdsCompensation() {
		g.Warnings = append(g.Warnings, game.NotCompensated+": the server gave White no points for Black's stones")
	}
	r.mark(g)
	return g, nil
}

// withholdsCompensation reports rules that usually pay for a handicap, in a game where they do not.
// The stones that a forked game starts with are no handicap to the site.
func (r *ogsGame) withholdsCompensation() bool {
	return slices.Contains([]string{"chinese", "ing", "aga"}, strings.ToLower(r.Rules)) &&
		(r.ScoresHandicap != nil && !*r.ScoresHandicap || cmp.Or(plain(r.Handicap), "0") == "0")
}

// upload is the first game of the uploaded file, which is all that the site shows of it.
func (r *ogsGame) upload(d *record.Draft) (g *game.Game, err error) {
	for g, err = range sgfio.Games([]byte("\uFEFF" + r.OriginalSGF)) { // The mark overrules its CA.
		break
	}
	if refused, ok := errors.AsType[*record.Error](err); ok {
		return nil, d.Errorf(refused.Reason, "in original_sgf, %v", refused)
	}
	return g, err
}

func (r *ogsGame) describe(d *record.Draft) {
	g, black, white := &d.Game, r.Players.Black, r.Players.White
	g.BlackPlayer, g.BlackRank = d.Text("Black's name", cmp.Or(black.Username, black.Name)), black.rank()
	g.WhitePlayer, g.WhiteRank = d.Text("White's name", cmp.Or(white.Username, white.Name)), white.rank()
	g.Event, g.Rules = d.Text("the title", r.Name), d.Text("the rules", r.Rules)
	if seconds, _ := r.StartTime.Float64(); seconds > 0 {
		if seconds > 1e11 { // That would be past the year 5000, so it is in milliseconds.
			seconds /= 1000
		}
		d.SetDate(time.Unix(int64(min(seconds, 1e12)), 0).UTC().Format(time.DateOnly))
	}
	d.Habits = record.FixesSmallBoards
	if !r.withholdsCompensation() {
		d.Habits |= record.CompensatesOneStone
	}
	d.SetHandicap(plain(r.Handicap))
	d.SetResult(r.result())
	if g.Result.Winner != game.NoWinner && slices.Contains(ogsForfeits, strings.ToLower(r.Outcome)) {
		g.Result.Ending = game.EndingForfeit
	}
	if komi, err := r.Komi.Float64(); err == nil { // It is always in points, so it needs no reading.
		g.Komi, g.HasKomi = komi, true
	}
}

// plain spells 19.0 and 1.9e1 as "19", since programs that pass JSON on may write any of them.
func plain(n json.Number) string {
	if strings.ContainsAny(string(n), ".eE") {
		if value, err := n.Float64(); err == nil {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return string(n)
}

// rank spells a rating on which 29 is 1 kyu and 30 is 1 dan. For professionals, 37 or 1037 is 1 dan.
// The site writes -999 for a rank that it does not know, and -1 for a player whom it does not.
func (p ogsPlayer) rank() string {
	rating, err := cmp.Or(p.Rank, p.Ranking).Float64()
	isSet := func(flag any) bool { return flag == true || flag == 1.0 }
	isPro := isSet(p.Pro) || isSet(p.Professional)
	if rating > 900 {
		rating, isPro = rating-1000, true
	}
	level := int(math.Floor(min(max(rating, 0), 99)))
	switch {
	case isPro && level >= 37 && level <= 45:
		return fmt.Sprintf("%dp", level-36)
	case isPro:
		return "pro"
	case err != nil, rating < -900, rating == -1:
		return ""
	case level >= 30:
		return fmt.Sprintf("%dd", min(level-29, 9))
	}
	return fmt.Sprintf("%dk", 30-level)
}

// ogsForfeits are the outcomes that the common reader of results does not know as forfeits.
var ogsForfeits = []string{"decision", "moderator decision", "server decision", "ladder withdrawn", "abandonment"}

// result is the winner's letter and the outcome, as in "W+9.5 points" and "B+Resignation".
func (r *ogsGame) result() string {
	winner := plain(json.Number(bytes.Trim(r.Winner, `"`)))
	switch {
	case r.Phase != "finished" && r.Phase != "":
		return ""
	case r.Outcome == "0 points":
		return "Draw"
	case r.Outcome == "Cancellation":
		return "Void"
	case winner == "":
	case winner == plain(cmp.Or(r.BlackID, r.Players.Black.ID)), winner == "black":
		return "B+" + r.Outcome
	case winner == plain(cmp.Or(r.WhiteID, r.Players.White.ID)), winner == "white":
		return "W+" + r.Outcome
	}
	return r.Outcome
}

package cli

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/learned"
	"github.com/seiryoku-go/seiryoku/internal/record"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/score"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// This file writes what show has drawn.

func (s *showing) write(cmd *cobra.Command, picture draw.Board) error {
	written := false
	for _, output := range []struct {
		path   string
		render func(io.Writer) error
	}{
		{s.svg, func(w io.Writer) error { return draw.SVG(w, picture) }},
		{s.png, func(w io.Writer) error { return draw.PNG(w, picture) }},
		{s.sgf, func(w io.Writer) error { return s.writeSGF(cmd.Context(), w) }},
		{s.html, func(w io.Writer) error { return s.writeHTML(cmd.Context(), w) }},
	} {
		if output.path == "" {
			continue
		}
		var file bytes.Buffer
		if err := output.render(&file); err != nil {
			return err
		}
		if err := os.WriteFile(output.path, file.Bytes(), 0o666); err != nil {
			return err
		}
		cmd.PrintErrln("Wrote", text.Printable(output.path))
		written = true
	}
	if s.json {
		return printJSON(cmd, s.describe(picture))
	}
	if written || s.asArrays {
		return nil
	}
	return draw.Text(cmd.OutOrStdout(), picture)
}

// describe gives what --json prints.
func (s *showing) describe(b draw.Board) map[string]any {
	keys := map[string]any{
		"board_width": b.Size.Width, "board_height": b.Size.Height, "move": s.move,
		"to_move": score.ToMove(s.item.Game, s.move),
		"stones":  b.Stones, "influence": b.Values, "ownership": b.Owners, "dead_stones": b.Dead,
		"played_out": s.cohort == folder.PlayedOut,
	}
	if !s.ownership {
		keys["model"] = s.spec.Name
	}
	if s.link.IsOpen() { // Python hands it to the command draw, to save it in another format.
		keys["board"] = b
	}
	if s.bigPoints > 0 {
		list := []map[string]any{}
		for _, big := range b.BigPoints {
			x, y := b.Size.XY(big.Point)
			list = append(list, map[string]any{"x": x, "y": y, "size": big.Size})
		}
		keys["big_points"] = list
	}
	if s.moyo {
		secure, moyo := make([]board.Color, len(b.Stones)), make([]board.Color, len(b.Stones))
		for p, stone := range b.Stones {
			switch zone := learned.ZoneOf(b.Values[p]); { // A zone has the sign of its player.
			case stone != board.Empty:
			case zone == learned.Secure || zone == -learned.Secure:
				secure[p] = board.Color(zone / learned.Secure)
			default:
				moyo[p] = board.Color(zone / learned.Moyo)
			}
		}
		counts := learned.Count(b.Stones, b.Values, nil)
		keys["secure"], keys["black_secure"], keys["white_secure"] = secure, counts[0].Secure, counts[1].Secure
		keys["moyo"], keys["black_moyo"], keys["white_moyo"] = moyo, counts[0].Moyo, counts[1].Moyo
	}
	return keys
}

// writeSGF gives the whole game, with the map after each move as markup.
func (s *showing) writeSGF(ctx context.Context, w io.Writer) error {
	g := s.item.Game
	nodes := make([]string, len(g.Moves)+1)
	for move := range nodes {
		picture, err := s.influenceAt(ctx, move, s.replay.Position(move))
		if err != nil {
			return err
		}
		if nodes[move], err = draw.Markup(picture); err != nil {
			return err
		}
	}
	legend := "Influence by " + s.spec.Name + ": " + draw.MarkupLegend(s.threshold, s.moyo) + "."
	nodes[0] = record.SGFHeader(g) + record.SGFText("C", legend) + nodes[0]
	_, err := io.WriteString(w, record.SGFTree(g, func(move int) string { return nodes[move] }))
	return err
}

func (s *showing) writeHTML(ctx context.Context, w io.Writer) error {
	shown, err := s.judgedGame(ctx)
	if err != nil {
		return err
	}
	return shown.WritePage(ctx, w, s.spec, s.built)
}

func (s *showing) judgedGame(ctx context.Context) (report.Game, error) {
	v, err := s.verdict(ctx)
	return report.Game{
		Source: s.item.Source, Record: s.item.Game, Replay: &s.replay, Owners: v.Owners, PlayedOut: v.PlayedOut,
		Threshold: s.threshold,
	}, err
}

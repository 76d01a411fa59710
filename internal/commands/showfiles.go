package commands

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/sgfwrite"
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
		return printJSON(cmd, map[string]any{
			"board_width": picture.Size.Width, "board_height": picture.Size.Height, "move": s.move,
			"stones": picture.Stones, "influence": picture.Values, "ownership": picture.Owners, "dead_stones": picture.Dead,
		})
	}
	if written {
		return nil
	}
	return draw.Text(cmd.OutOrStdout(), picture)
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
	legend := "Influence by " + s.spec.Name + ": " + draw.MarkupLegend(s.threshold) + "."
	nodes[0] = sgfwrite.Header(g) + sgfwrite.Text("C", legend) + nodes[0]
	_, err := io.WriteString(w, sgfwrite.Tree(g, func(move int) string { return nodes[move] }))
	return err
}

func (s *showing) writeHTML(ctx context.Context, w io.Writer) error {
	v, err := s.verdict(ctx)
	if err != nil {
		return err
	}
	shown := report.Game{Source: s.item.Source, Record: s.item.Game, Replay: &s.replay, Owners: v.Owners}
	return shown.WritePage(ctx, w, s.spec.Name, s.built)
}

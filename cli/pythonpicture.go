package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/draw"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// figureCommand draws one of a folder's figures, and gives its data. It writes nothing to the folder.
func figureCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "figure DIR", Args: arguments(1, 1, wantedFolder)}
	name, format := cmd.Flags().String("name", "", ""), cmd.Flags().String("format", "svg", "")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		results, err := pipeline.Document(args[0])
		if err != nil {
			return err
		}
		picture, rows, err := results.Figure(*name)
		if err != nil {
			return err
		}
		return printPicture(cmd, picture, *format, rows)
	}
	return cmd
}

// drawCommand draws the request's boards, in rows.
func drawCommand(link *serve.Link) *cobra.Command {
	cmd := &cobra.Command{Use: "draw", Args: arguments(0, 0, "no arguments")}
	format, columns := cmd.Flags().String("format", "svg", ""), cmd.Flags().Int("columns", 1, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		picture, err := draw.Grid(link.Boards(), *columns)
		if err != nil {
			return err
		}
		return printPicture(cmd, picture, *format, nil)
	}
	return cmd
}

func printPicture(cmd *cobra.Command, picture draw.Picture, format string, rows [][]any) error {
	file, lost, err := picture.Encode(format)
	if err != nil {
		return err
	}
	if len(lost) > 0 {
		cmd.PrintErrf("warning: the font of a %s lacks the letters %q, which became question marks. SVG keeps them\n",
			strings.ToUpper(format), string(lost))
	}
	return printJSON(cmd, map[string]any{"file": file, "rows": rows})
}

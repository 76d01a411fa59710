package cli

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/report"
	"github.com/seiryoku-go/seiryoku/internal/text"
)

// printResults gives the answer first. Warnings go to stderr alone, where those who read only JSON see them too.
func printResults(cmd *cobra.Command, d *report.Document, asJSON bool) error {
	defer printWarnings(cmd, d.Alerts())
	if asJSON {
		return printJSON(cmd, d.JSON)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), d.Text())
	return err
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", text.Printable(warning))
	}
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

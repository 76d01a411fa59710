package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
)

// settingFlag is the flag of a setting. It keeps what was typed until the config under it is known.
type settingFlag struct {
	*configs.Setting
	byDefault any
	given     []string
}

func (f *settingFlag) Type() string { return fmt.Sprintf("%T", f.Default) }

func (f *settingFlag) Set(text string) error {
	f.given = append(f.given, text)
	_, err := f.Parse(text)
	return err
}

// String is what was typed, or else the default.
func (f *settingFlag) String() string {
	if f.given != nil {
		return f.given[len(f.given)-1]
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(f.byDefault), "[]"), " ", ",")
}

// lastWins is any other flag that takes one value. It remembers the values that a later one replaced.
type lastWins struct {
	pflag.Value
	given []string
}

func (l *lastWins) Set(text string) error {
	err := l.Value.Set(text)
	l.given = append(l.given, l.String())
	return err
}

// warnOfRepeats makes a command warn of a flag that takes one value, and was given several.
func warnOfRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Value.(type) {
		case *settingFlag, pflag.SliceValue:
		default:
			f.Value = &lastWins{Value: f.Value}
		}
	})
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		cmd.Flags().Visit(func(f *pflag.Flag) {
			var given []string
			if l, takesOne := f.Value.(*lastWins); takesOne {
				given = l.given
			} else if s, isSetting := f.Value.(*settingFlag); isSetting && !s.IsList() {
				given = s.given
			}
			if len(slices.Compact(slices.Clone(given))) > 1 {
				cmd.PrintErrf("warning: --%s takes one value, so only the last, %q, was used\n", f.Name, f.Value.String())
			}
		})
	}
}

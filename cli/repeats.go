package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// This file says what a flag means when it is given more than once.

// numberList is a flag such as 2.0,2.4,3.0. Given again, it adds to the list.
type numberList struct {
	values *[]float64
	given  bool
}

func (l *numberList) Type() string { return "list" }

func (l *numberList) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*l.values), "[]"), " ", ",")
}

func (l *numberList) Set(text string) error {
	if !l.given {
		*l.values, l.given = nil, true
	}
	for word := range strings.SplitSeq(text, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", word)
		}
		*l.values = append(*l.values, value)
	}
	return nil
}

// textList is a flag whose values are joined by a separator, as its key in a config has them.
type textList struct {
	value     *string
	separator string
	given     bool
}

func (l *textList) Type() string   { return "string" }
func (l *textList) String() string { return *l.value }

func (l *textList) Set(text string) error {
	if l.given {
		text = *l.value + l.separator + text
	}
	*l.value, l.given = text, true
	return nil
}

// lastWins is any other flag. It remembers the values that a later one replaced.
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
		case *numberList, *textList, pflag.SliceValue:
		default:
			f.Value = &lastWins{Value: f.Value}
		}
	})
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		cmd.Flags().Visit(func(f *pflag.Flag) {
			if l, takesOne := f.Value.(*lastWins); takesOne && len(slices.Compact(l.given)) > 1 {
				cmd.PrintErrf("warning: --%s takes one value, so only the last, %q, was used\n", f.Name, l.String())
			}
		})
	}
}

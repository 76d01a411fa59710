package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The annotations of a flag. A flag with none is a common one of the command itself.
const (
	groupKey = "group"
	rareKey  = "rare"
)

// setGroup says under which title the help shows a flag, and whether most users need it.
func setGroup(flags *pflag.FlagSet, name, title string, common bool) {
	flag := flags.Lookup(name)
	if flag.Annotations = map[string][]string{groupKey: {title}}; !common {
		flag.Annotations[rareKey] = nil
	}
}

// setRare leaves some of a command's own flags to --help-all.
func setRare(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		setGroup(flags, name, "", false)
	}
}

// groupHelp makes --help show a command's common flags, in groups, and adds --help-all if it has others.
func groupHelp(cmd *cobra.Command) {
	var showsAll, hasRare bool
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		_, isRare := f.Annotations[rareKey]
		hasRare = hasRare || isRare
	})
	if hasRare {
		cmd.Flags().BoolFunc("help-all", "show every flag", func(string) error {
			showsAll = true
			return cmd.Flags().Set("help", "true")
		})
	}
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		usage := "Usage:\n  " + cmd.UseLine() + "\n"
		if cmd.HasExample() {
			usage += "\nExamples:\n" + cmd.Example + "\n"
		}
		if usage += groupedFlags(cmd.Flags(), showsAll); hasRare && !showsAll {
			usage += "\nThese are the flags that most users need. `" + cmd.CommandPath() + " --help-all` shows them all.\n"
		}
		_, err := fmt.Fprint(cmd.OutOrStderr(), usage)
		return err
	})
}

func groupedFlags(flags *pflag.FlagSet, showsAll bool) (usage string) {
	var titles []string
	groups := map[string]*pflag.FlagSet{}
	flags.VisitAll(func(f *pflag.Flag) {
		if _, isRare := f.Annotations[rareKey]; f.Hidden || isRare && !showsAll {
			return
		}
		title := cmp.Or(strings.Join(f.Annotations[groupKey], ""), "Flags")
		if groups[title] == nil {
			titles, groups[title] = append(titles, title), pflag.NewFlagSet(title, pflag.ContinueOnError)
			groups[title].SortFlags = false
		}
		groups[title].AddFlag(f)
	})
	for _, title := range titles {
		usage += "\n" + title + ":\n" + groups[title].FlagUsagesWrapped(120)
	}
	return usage
}

package cli

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/input"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

// The files python*.go have the hidden flag and commands that serve the Python package alone.

// servePython gives every command the flag --pipe, with which all that it prints goes over the link.
func servePython(root *cobra.Command, link *serve.Link) {
	piped := root.PersistentFlags().Bool("pipe", false, "")
	root.PersistentFlags().Lookup("pipe").Hidden = true
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if !*piped && cmd.Annotations[needsPipe] != "" {
			return errors.New(cmd.Name() + " serves the Python package only")
		}
		if !*piped {
			return nil
		}
		// A write to a caller that is gone then fails, and the job ends in good order, with its engines.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		ctx, hangUp := context.WithCancel(cmd.Context())
		cmd.SetContext(ctx)
		cmd.SetOut(serve.Stream{Link: link, Kind: "output"})
		cmd.SetErr(serve.Stream{Link: link, Kind: "notice"})
		return link.Open(ctx, os.Stdin, os.Stdout, hangUp)
	}
	for _, cmd := range []*cobra.Command{
		describeCommand(), positionsCommand(link), mapsCommand(link), gameCommand(link), judgeCommand(link),
		examplesCommand(link), figureCommand(), drawCommand(link),
	} {
		cmd.Hidden, cmd.Annotations = true, map[string]string{needsPipe: "yes"}
		root.AddCommand(cmd)
	}
}

const needsPipe = "needs --pipe"

// describeCommand checks a complete folder, and lists its tables and results.
func describeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "describe DIR", Args: arguments(1, 1, wantedFolder)}
	asHTML := cmd.Flags().Bool("html", false, "")
	verify := cmd.Flags().StringSlice("verify", nil, "the tables whose checksums are checked")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		results, err := pipeline.Document(args[0])
		if err != nil {
			return err
		}
		tables, borrowed, err := tablesOf(results.Folder)
		if err != nil {
			return err
		}
		paths := map[string][]string{}
		for name, parts := range tables {
			folder, _, _ := strings.Cut(name, "/")
			for _, part := range parts {
				paths[name] = append(paths[name], part.Path)
				if err == nil && slices.Contains(*verify, folder) {
					err = part.Verify()
				}
			}
		}
		described := map[string]any{
			"results": results.JSON, "config": results.Config, "figures": results.FigureNames(),
			"tables": paths, "borrowed": borrowed,
		}
		if err == nil && *asHTML {
			described["html"], err = results.Gist()
		}
		if err != nil {
			return err
		}
		return printJSON(cmd, described)
	}
	return cmd
}

// tablesOf also gives, and names as borrowed, the tables of every run in the stored run that a study read.
func tablesOf(f *folder.Folder) (tables map[string][]folder.Part, borrowed []string, err error) {
	tables, err = f.Tables()
	if err != nil || f.Manifest.SourceRun == "" {
		return tables, nil, err
	}
	source, err := input.SourceOf(f)
	if source == nil {
		return tables, nil, err
	}
	theirs, err := source.Tables()
	for _, kind := range study.Kinds() {
		for _, t := range kind.Tables { // It answers another question.
			delete(theirs, t.Name)
		}
	}
	maps.Copy(tables, theirs)
	return tables, slices.Sorted(maps.Keys(theirs)), err
}

// mapsCommand computes the maps of the request's model.
func mapsCommand(link *serve.Link) *cobra.Command {
	cmd := &cobra.Command{Use: "maps", Args: arguments(0, 0, "no arguments")}
	s := newSettings(cmd.Flags(), configs.Default())
	s.defaults.Exponents, s.amend = nil, link.Amend
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := s.config()
		if err != nil {
			return err
		}
		j, err := job.Resolve(config)
		if err != nil {
			return err
		}
		models, err := job.Build(j.Specs[0])
		if err != nil {
			return err
		}
		defer models.Close()
		return link.AnswerMaps(cmd.Context(), models[0])
	}
	return cmd
}

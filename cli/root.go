package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/serve"
	"github.com/seiryoku-go/seiryoku/internal/study"
	"github.com/seiryoku-go/seiryoku/internal/text"
	"github.com/seiryoku-go/seiryoku/internal/vec"
	"github.com/seiryoku-go/seiryoku/internal/version"
)

// The exit codes.
const (
	exitFinished = 0
	exitFailed   = 1
	exitUsage    = 2
)

// stopWithStdin names a variable. If it is set, the end of standard input counts as an interruption,
// so a caller that holds that pipe takes the program with it however it dies.
const stopWithStdin = "SEIRYOKU_STOP_WITH_STDIN"

// usagef is a mistake in the command or its config, found before any work.
func usagef(format string, args ...any) error { return job.Refusal{Cause: fmt.Errorf(format, args...)} }

// run runs the command in os.Args and returns its exit code.
func run(ctx context.Context) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	if os.Getenv(stopWithStdin) != "" {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin) // However it ends, the caller is gone.
			stop()
		}()
	}

	root, started := newRoot(), false
	for _, command := range root.Commands() {
		if run := command.RunE; run != nil {
			command.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				return run(cmd, args)
			}
		}
	}
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitFinished
	}
	for line := range strings.Lines("seiryoku: " + err.Error()) {
		fmt.Fprintln(os.Stderr, text.Printable(strings.TrimRight(strings.ReplaceAll(line, "\t", "  "), "\n")))
	}
	if _, wrongUsage := errors.AsType[job.Refusal](err); wrongUsage || !started {
		fmt.Fprintf(os.Stderr, "Run `%s --help` for usage.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailed
}

func init() { cobra.EnableCommandSorting = false }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "seiryoku",
		Short: "Measure how well influence functions predict territory in the game of Go",
		Long: `An influence map estimates which player controls each point of a Go board. Seiryoku
replays game records, computes a map after every move, and measures how well each map
predicts who owns the points at the end. It writes a report, and tables for analysis.

The exit code is 0 if the job finished, even with rejected games; 1 if it failed or
read no game; and 2 if the command or its config is wrong.`,
		Example: `  seiryoku demo
  seiryoku run games.tgz --out cwi
  seiryoku tune cwi --out tuned
  seiryoku compare cwi --out classics --config classics
  seiryoku show game.sgf --move 60`,
		Version:       fmt.Sprintf("%s, %s kernels", version.String(), vec.Path()),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	link := &serve.Link{}
	root.AddCommand(demoCommand(), runCommand(link))
	for _, kind := range study.Kinds() {
		root.AddCommand(studyCommand(kind, link))
	}
	root.AddCommand(reportCommand(), showCommand(link), gtpCommand(), planCommand(), statusCommand(), mergeCommand(),
		configCommand())
	servePython(root, link)
	for _, command := range root.Commands() {
		warnOfRepeats(command)
		groupHelp(command)
	}
	return root
}

// What commands take as arguments.
const (
	wantedPaths  = "one or more files, folders, archives or runs"
	wantedFolder = "one run folder"
)

// arguments checks the number of arguments, and says what is wanted. A negative most is no limit.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("%s takes %s, but got %d", cmd.Name(), wanted, len(args))
		}
		return nil
	}
}

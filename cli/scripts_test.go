package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/gametest"
)

// signalAtWrite names a variable, "SIGNAL N", that makes the program signal itself at its nth change to a run folder.
const signalAtWrite = "SEIRYOKU_TEST_SIGNAL_AT_WRITE"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"model": serveModel, "seiryoku": func() {
		var signal, at, writes int
		var mutex sync.Mutex
		ctx := context.Background()
		if _, err := fmt.Sscan(os.Getenv(signalAtWrite), &signal, &at); err == nil {
			ctx = folder.WithFaults(ctx, func() error {
				mutex.Lock()
				defer mutex.Unlock()
				if writes++; writes == at {
					self, _ := os.FindProcess(os.Getpid())
					_ = self.Signal(syscall.Signal(signal))
					time.Sleep(time.Second) // No write goes on before the signal has arrived.
				}
				return nil
			})
		}
		os.Exit(run(ctx))
	}})
}

func TestScripts(t *testing.T) {
	gametest.Slow(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts", Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("NETWORK", os.Getenv("SEIRYOKU_KATAGO_MODEL"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			return name == "network" && os.Getenv("SEIRYOKU_KATAGO_MODEL") != "", nil
		},
	})
}

// exits is the scripts' command "exits CODE ARGS...", which runs the program and requires an exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	failed, ok := errors.AsType[*exec.ExitError](ts.Exec("seiryoku", args[1:]...))
	if !ok || strconv.Itoa(failed.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", failed, args[0])
	}
}

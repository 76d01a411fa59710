package engine

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for an engine: BINARY fake PROTOCOL FAULT.
func TestMain(m *testing.M) {
	if len(os.Args) < 4 || os.Args[1] != "fake" {
		os.Exit(m.Run())
	}
	answer, fault := map[string]func(line, fault string){"gtp": fakeGTP, "katago": fakeKataGo}[os.Args[2]], os.Args[3]
	switch fault {
	case "dies-at-once":
		fmt.Fprintln(os.Stderr, "cannot parse the model")
		os.Exit(3)
	case "tunes":
		fmt.Fprintln(os.Stderr, "Tuning xGemm for convolutions")
		time.Sleep(2 * time.Second)
	case "silent":
		time.Sleep(time.Minute)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if fault == "echo" {
			fmt.Println("you said", lines.Text())
		} else {
			answer(lines.Text(), fault)
		}
	}
	if fault == "lingers" {
		time.Sleep(time.Minute)
	}
}

func fakeCommand(protocol, fault string) string {
	return fmt.Sprintf("%q fake %s %s", strings.ReplaceAll(os.Args[0], `\`, "/"), protocol, fault)
}

// cursedKomi marks the games on which a fake engine shows its fault.
const cursedKomi = 13

var (
	fakeKomi float64
	fakeID   string
)

// misbehave reports whether the fault has taken the place of the answer.
func misbehave(fault string) bool {
	if fakeKomi != cursedKomi {
		return false
	}
	switch fault {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of luck")
		os.Exit(1)
	case "hang":
		// The child shares the pipes, as an engine behind a wrapper script does.
		child := exec.Command(os.Args[0], "fake", "gtp", "silent")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		_ = child.Run()
	case "garbage":
		fmt.Println("\xff\x00 what?")
	case "null":
		fmt.Printf(`{"id":%q,"ownership":[%snull]}`+"\n", fakeID, strings.Repeat("1,", 24))
	case "wrong":
		fmt.Print(map[string]string{"gtp": "= Z99\n\n", "katago": `{"id":"` + fakeID + `","ownership":[1]}` + "\n"}[os.Args[2]])
	default:
		return false
	}
	return true
}

// fakeGTP calls the stone on A5 dead, and knows only square boards.
func fakeGTP(line, fault string) {
	_, _ = fmt.Sscanf(line, "komi %g", &fakeKomi)
	switch listing := strings.HasPrefix(line, "final_status_list"); {
	case strings.HasPrefix(line, "rectangular_boardsize"), listing && fault == "ignorant":
		fmt.Print("? unknown command\n\n")
	case !listing:
		fmt.Print("=\r\n\r\n")
	case !misbehave(fault):
		fmt.Print("= \na5\n\n")
	}
}

// fakeKataGo gives every point to Black, after a warning, and knows only square boards.
func fakeKataGo(line, fault string) {
	var query struct {
		ID, Action             string
		Komi                   float64
		BoardXSize, BoardYSize int
	}
	_ = json.Unmarshal([]byte(line), &query)
	fakeID, fakeKomi = query.ID, query.Komi
	switch {
	case query.Action != "":
		fmt.Println(line)
	case query.BoardXSize != query.BoardYSize:
		fmt.Printf(`{"id":%q,"error":"not square","field":"boardXSize"}`+"\n", fakeID)
	case !misbehave(fault):
		values, _ := json.Marshal(slices.Repeat([]float32{0.75}, query.BoardXSize*query.BoardYSize))
		fmt.Printf("{\"id\":%[1]q,\"warning\":\"old rules\"}\n{\"id\":%[1]q,\"ownership\":%[2]s}\n", fakeID, values)
	}
}

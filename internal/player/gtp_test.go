package player

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func converse(t testing.TB, seed uint64, input string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(context.Background(), strings.NewReader(input), &out, Options{Seed: seed, Version: "1.2"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestConversations(t *testing.T) {
	// Each line is a command, and after an arrow its answer if that is not a bare "=".
	for name, script := range map[string]string{
		"identity": `
			protocol_version -> = 2
			7 name -> =7 Kidou Senshi Random
			version -> = 1.2
			known_command genmove -> = true
			known_command fly -> = false
			8 fly -> ?8 unknown command
			9 -> ?9 unknown command`,
		"bad arguments": `
			boardsize 26 -> ? unacceptable size
			boardsize 0 -> ? unacceptable size
			boardsize -3 -> ? syntax error
			komi -1000.5
			komi much -> ? syntax error
			play b -> ? syntax error
			play red A1 -> ? syntax error
			play b I5 -> ? syntax error
			play b 碁 -> ? syntax error
			play b U1 -> ? illegal move
			play b A0 -> ? illegal move
			genmove -> ? syntax error
			play BLACK t19
			play w T19 -> ? illegal move
			play W PASS`,
		"suicide, ko and undo": `
			boardsize 4
			undo -> ? cannot undo
			play b A2
			play b B1
			play w A1 -> ? illegal move
			play w B2
			play w C1
			play w A1
			play b B1 -> ? illegal move
			play b D4
			play w D3
			play b B1
			undo
			play w A1 -> ? illegal move
			clear_board
			play w A1`,
		"handicap": `
			fixed_handicap 10 -> ? invalid number of stones
			fixed_handicap 7 -> = D4 Q16 D16 Q4 D10 Q10 K10
			fixed_handicap 2 -> ? board not empty
			undo -> ? cannot undo
			boardsize 9
			place_free_handicap 81 -> ? invalid number of stones
			place_free_handicap 3 -> = C3 G7 C7
			clear_board
			set_free_handicap A1 A1 -> ? bad vertex list
			set_free_handicap A1 pass -> ? bad vertex list
			set_free_handicap A1 B2
			play w B2 -> ? illegal move`,
		"two eyes are kept": `
			boardsize 2
			play b A1
			play b B2
			genmove b -> = pass
			genmove w -> = pass`,
	} {
		var input, want string
		for line := range strings.Lines(strings.TrimSpace(script)) {
			command, answer, found := strings.Cut(strings.TrimSpace(line), " -> ")
			if !found {
				answer = "= "
			}
			input, want = input+command+"\n", want+answer+"\n\n"
		}
		if got := converse(t, 1, input); got != want {
			t.Errorf("%s: got\n%swant\n%s", name, got, want)
		}
	}
}

func TestInputIsCleanedAndQuitEndsIt(t *testing.T) {
	got := converse(t, 1, "# a comment\r\n \t\n1\tprotocol_\x00version # why\r\nquit\nname\n")
	if want := "=1 2\n\n= \n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRequiredCommandsAreListed(t *testing.T) {
	listed := strings.Replace(converse(t, 1, "list_commands"), "= ", "\n", 1)
	for name := range strings.FieldsSeq("protocol_version name version known_command list_commands quit boardsize clear_board komi play genmove") {
		if !strings.Contains(listed, "\n"+name+"\n") {
			t.Errorf("%s is not in %s", name, listed)
		}
	}
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	script := strings.Repeat("genmove b\ngenmove w\n", 5)
	if first := converse(t, 1, script); first != converse(t, 1, script) || first == converse(t, 2, script) {
		t.Error("games must be equal for one seed and differ for two")
	}
}

func TestServeStopsWhileWaitingForInput(t *testing.T) {
	in, keepOpen := io.Pipe()
	defer keepOpen.Close()
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if err := Serve(ctx, in, io.Discard, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnEndlessLineIsAnError(t *testing.T) {
	err := Serve(context.Background(), strings.NewReader(strings.Repeat("a", 2*maxLine)), io.Discard, Options{})
	if err == nil || !strings.Contains(err.Error(), "longer than") {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("boardsize 1\ngenmove b\nshowboard\nundo\nplace_free_handicap 2\n")
	f.Add("boardsize 3\nplace_free_handicap 8\ngenmove w\nshowboard\nplay b \xff1\n")
	f.Fuzz(func(t *testing.T, input string) {
		for answer := range strings.SplitSeq(converse(t, 1, input), "\n\n") {
			if answer != "" && answer[0] != '=' && answer[0] != '?' {
				t.Errorf("%q is no answer", answer)
			}
		}
	})
}

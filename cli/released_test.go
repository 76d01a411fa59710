package cli

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

var freeze = flag.Bool("freeze", false, "add today's names to testdata/released.txt, as .ci/freeze does")

// publicNames has a line for each command, config section and table: its kind, its name, and its parts.
func publicNames() (lines [][]string) {
	for _, command := range newRoot().Commands() {
		line := []string{"command", command.Name()}
		command.Flags().VisitAll(func(f *pflag.Flag) { line = append(line, "--"+f.Name) })
		if !command.Hidden {
			lines = append(lines, line)
		}
	}
	addKeys := func(name string, section reflect.Type) {
		line := []string{"keys", name}
		for field := range section.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" {
				line = append(line, key)
			}
		}
		lines = append(lines, line)
	}
	addKeys("top", reflect.TypeFor[configs.Config]())
	addKeys("models", reflect.TypeFor[influence.Spec]())
	for field := range reflect.TypeFor[configs.Config]().Fields() {
		if field.Type.Kind() == reflect.Struct {
			addKeys(field.Tag.Get("toml"), field.Type)
		}
	}
	for _, info := range folder.All {
		line := []string{"table", info.Name}
		for _, column := range table.Describe(info.Row) {
			line = append(line, strings.Replace(column, " ", ":", 1))
		}
		if info.When != folder.Staged {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestNothingReleasedIsLost(t *testing.T) {
	const path = "testdata/released.txt"
	released, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	today := publicNames()
	heading, list, _ := strings.Cut(string(released), "\n")
	for line := range strings.Lines(list) {
		words := strings.Fields(line)
		i := slices.IndexFunc(today, func(now []string) bool { return slices.Equal(now[:2], words[:2]) })
		for _, part := range words[1:] {
			if i < 0 || !slices.Contains(today[i], part) {
				t.Errorf("%s %s: %s was released, and is gone", words[0], words[1], part)
			}
		}
	}
	if *freeze && !t.Failed() {
		text := heading + "\n"
		for _, line := range today {
			text += strings.Join(line, " ") + "\n"
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

//go:build unix

package archive

import (
	"syscall"
	"testing"
)

func TestPipesDoNotBlock(t *testing.T) {
	inFolder(t, member{"z.sgf", "z"})
	for _, name := range []string{"pipe", "pipe.sgf", "pipe.zip"} {
		check(syscall.Mkfifo(name, 0o666))
	}
	wantOutline(t, ". pipe", "[pipe] pipe.sgf!unreadable_file pipe.zip!unreadable_file z.sgf=z pipe!unreadable_file")
	if Check([]string{"pipe"}) == nil {
		t.Error("Check accepts a pipe")
	}
}

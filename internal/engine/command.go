package engine

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
)

// debianGames holds Debian's gnugo, and is often not on PATH.
const debianGames = "/usr/games"

// findCommand splits a command into words, and puts the program's path first.
func findCommand(command, advice string) ([]string, error) {
	words, err := splitWords(command)
	if err != nil {
		return nil, fmt.Errorf("the command %q: %w", command, err)
	}
	path, err := exec.LookPath(words[0])
	if err != nil && filepath.Base(words[0]) == words[0] {
		if inGames, missing := exec.LookPath(filepath.Join(debianGames, words[0])); missing == nil {
			path, err = inGames, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run the program: %w; %s", err, advice)
	}
	words[0] = path
	return words, nil
}

// splitWords splits at blanks outside single or double quotes. Nothing else is special,
// not even a backslash, which Windows paths need.
func splitWords(command string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, errors.New("a quote is not closed")
	case len(words) == 0:
		return nil, errors.New("it is empty")
	}
	return words, nil
}

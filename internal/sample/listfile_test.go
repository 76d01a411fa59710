package sample

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestListsOfFingerprints(t *testing.T) {
	one, two, other := strings.Repeat("1a", 16), strings.Repeat("2b", 16), strings.Repeat("3c", 16)
	spell := strings.NewReplacer("ONE", one, "TWO", two, "OTHER", other, "LOUD", strings.ToUpper(two)).Replace
	for text, refusal := range map[string]string{
		"ONE\rTWO\r": "",
		"# chosen\n#OTHER\nONE # the first\n\nLOUD":                                   "",
		"My list\nFingerprint\nONE\n\"\"\nTWO\n":                                      "",
		"source,fingerprint\rOTHER.sgf,ONE\rOTHER.sgf,TWO\r":                          "",
		"event,FINGERPRINT\n#1,ONE\n#2,LOUD\n":                                        "",
		"\ufeff\"name\";\" Fingerprint\"\r\n;\r\na,b;ONE\r\n\r\nc; TWO":               "",
		"sep=;\nMy \"best\" games\nkey\tfingerprint\n\tONE\nOTHER\tTWO":               "",
		",fingerprint,ownership,ownership_key\n0,ONE,\"[1 1\n -1]\",OTHER\n1,TWO,,\n": "",

		"name,fingerprint\nOTHER,\nb,TWO":    `line 2: the fingerprint ""`,
		"name,fingerprint\na,ONE\nb,1.2E+31": `line 3: the fingerprint "1.2E+31"`,
		"name,fingerprint\n\"a,ONE\nb,TWO":   "line 2",
		"fingerprint,Fingerprint\nONE,TWO":   "two columns",
		"OTHER.sgf,ONE":                      "line 1 has several",
		"ONE\nnonsense\nTWO":                 "line 2",
		"fingerprint\n1234\nTWO":             "line 2",
		"name,fingerprint\n":                 "lists no fingerprint",
	} {
		path := filepath.Join(t.TempDir(), "list")
		if err := os.WriteFile(path, []byte(spell(text)), 0o644); err != nil {
			t.Fatal(err)
		}
		list, err := ReadList(path)
		var got []string
		for i := 0; err == nil && i < list.Len(); i++ {
			got = append(got, list.entries[i].fingerprint.String())
		}
		if !strings.Contains(fmt.Sprint(err), refusal) || refusal == "" && !slices.Equal(got, []string{one, two}) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestFilesOfGroups(t *testing.T) {
	one, two := strings.Repeat("1a", 16), strings.Repeat("2b", 16)
	spell := strings.NewReplacer("ONE", one, "TWO", two).Replace
	for text, refusal := range map[string]string{
		"fingerprint,group\nTWO,Kyu\nONE,\"9, dan\"\nTWO,Kyu\n":                      "",
		"My groups\r\n\r\nGROUP;Fingerprint\r\n Kyu ;TWO\r\n;\r\n9, dan;ONE\r\n;ONE": "",

		"fingerprint,group\nONE,a\nTWO,a\nONE,b":                `line 4 puts the game ONE in the group "b", but line 2`,
		"fingerprint,group\nTWO,Kyu\u00a0\nONE,\"9,\u00a0dan\"": "",
		"fingerprint,group\nONE,Lee, A":                         "line 2 has",
		"fingerprint,rank\nONE,a":                               "no column group",
		"ONE,a":                                                 "needs a header",
		"fingerprint,group\nONE,\xe9":                           "not UTF-8",
		"fingerprint,group\nONE,\"" + longText:                  "longer than 1 MiB",
	} {
		list, err := read(strings.NewReader(spell(text)), fingerprintColumn, groupColumn)
		if !strings.Contains(fmt.Sprint(err), spell(refusal)) || (err == nil) != (refusal == "") {
			t.Errorf("%.80q gave %v", text, err)
		}
		if err != nil {
			continue
		}
		var copied strings.Builder
		if err := list.Write(&copied); err != nil || copied.String() != spell("fingerprint,group\nTWO,Kyu\nONE,\"9, dan\"\n") {
			t.Errorf("%q is written as %q", text, copied.String())
		}
	}
}

var longText = strings.Repeat("x", 3*longestRow)

func TestAHugeListIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list")
	if err := errors.Join(os.WriteFile(path, []byte(longText), 0o644), os.Truncate(path, largestList+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadList(path); !strings.Contains(fmt.Sprint(err), "larger than 1 GiB") {
		t.Error(err)
	}
	if _, err := read(strings.NewReader(longText), fingerprintColumn); !strings.Contains(fmt.Sprint(err), "longer than 1 MiB") {
		t.Error(err)
	}
}

func TestAListKeepsTheDigestThatReleasesStored(t *testing.T) {
	list, err := ListOf([]string{
		"28022cbe47230a2fdb542a76d471a09e", "8d23163fe878ce87127101befe5f8b44", "09e5428c36ab22b6f2a788f6f07932b8",
	})
	if err != nil || list.Digest() != "503cc4bc4afe064b528c6ebdee634535" {
		t.Errorf("got %q, %v", list.Digest(), err)
	}
}

// Command bench measures whole Seiryoku processes beside a NumPy script, and prints ratios. Run it at the repository's root.
//
//	go run ./tools/bench -archive games.tgz [-earlier CHECKOUT]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	archive = flag.String("archive", "../shared/corpus/cwi.tar.gz", "a .tar.gz of SGF records")
	python  = flag.String("python", "python3", "a Python with the dependencies of the package")
	earlier = flag.String("earlier", "", "the checkout of an earlier release to compare with")
	rounds  = flag.Int("rounds", 3, "how often to repeat what prints medians")
	parts   = flag.String("parts", "speed,studies", "what to measure: "+allParts)
)

const allParts = "speed, studies, slices, function, playout, plain, slow, workers, models, tenfold"

// bench embeds the present program. earlier is nil without -earlier.
type bench struct {
	*program
	earlier *program
	scratch string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := measure(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func measure() error {
	scratch, err := os.MkdirTemp("", "seiryoku-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{scratch: scratch}
	measures := map[string]func() error{
		"speed": b.speed, "slices": b.slices, "function": b.function, "playout": b.playOut, "studies": b.studies, "plain": b.plain, "slow": b.slow,
		"workers": b.workers, "models": b.models, "tenfold": b.tenfold,
	}
	names := strings.Split(*parts, ",")
	if slices.ContainsFunc(names, func(name string) bool { return measures[name] == nil }) || *rounds < 1 {
		return errors.New("-parts takes " + allParts + ", and -rounds at least 1")
	}
	if b.program, err = newProgram(".", filepath.Join(scratch, "present")); err != nil {
		return err
	}
	if *earlier != "" {
		if b.earlier, err = newProgram(*earlier, filepath.Join(scratch, "earlier")); err != nil {
			return err
		}
	}
	for _, name := range names {
		fmt.Println()
		if err := measures[name](); err != nil {
			return err
		}
	}
	return nil
}

package verdict

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/sgfio"
)

// Only a new version of the method may change a key, or --ownership-from would find nothing to reuse.
func TestAVerdictKeepsTheKeyThatReleasesStored(t *testing.T) {
	resolved, err := job.Resolve(configs.Default())
	if err != nil {
		t.Fatal(err)
	}
	judge, _ := NewJudge(resolved, nil)
	judge.method = strings.Replace(judge.method, fmt.Sprint(ownership.Version), "2", 1)
	for g, err := range sgfio.Games([]byte("(;SZ[9];B[cc];W[gc];B[cg];W[gg];B[ce];W[ge])")) {
		if key := judge.keyOf(g, "played out"); err != nil || key != "1ebc46080b0d7352c462b5a20f56401c" {
			t.Errorf("got %q, %v", key, err)
		}
	}
}

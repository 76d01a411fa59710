package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/seiryoku-go/seiryoku/internal/table"
)

// serveModel is a user's program. It gives each point the colour of the stone before it, or Black. The file
// "fault" can make it crash, hang or give wrong answers. It notes each start in the file "started".
func serveModel() {
	fault, _ := os.ReadFile("fault")
	if _, err := os.Stat("fault"); err == nil {
		must(0, os.WriteFile("started", nil, 0o644))
	}
	fmt.Println("text on standard output does no harm")
	must(0, table.Message{Header: `{"name": "mine"}`}.Write(os.Stdout))
	for {
		request, err := table.ReadMessage(os.Stdin)
		var size struct{ Height, Width int }
		if err != nil || json.Unmarshal([]byte(request.Header), &size) != nil {
			return
		}
		stones := must(table.ValuesOf[int8](request, "stones", request.Rows*size.Height*size.Width))
		values := make([]float32, len(stones))
		for i := range values {
			if values[i] = 1; i%size.Width > 0 && stones[i-1] != 0 {
				values[i] = float32(stones[i-1])
			}
		}
		fmt.Fprintln(os.Stderr, "my last words")
		switch strings.TrimSpace(string(fault)) {
		case "crash":
			os.Exit(3)
		case "hang":
			time.Sleep(time.Hour)
		case "short":
			values = values[:request.Rows]
		case "nan":
			values[0] = float32(math.NaN())
		case "positive":
			values = slices.Repeat([]float32{0.6}, len(values))
		}
		must(0, table.Message{Rows: request.Rows, Arrays: map[string]table.Array{"values": table.ArrayOf(values)}}.Write(os.Stdout))
	}
}

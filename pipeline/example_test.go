package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/pipeline"
)

func ExampleRun() {
	out, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)
	records := fstest.MapFS{
		"marked.sgf": {Data: []byte("(;SZ[3:1];B[aa]TB[ba][ca])")},
		"broken.sgf": {Data: []byte("<html>")},
	}
	config := configs.Default()
	config.Exponents = []float64{1.5, 2.4}
	// Without FS, Paths are files, folders and archives on disk.
	options := pipeline.Options{Paths: []string{"mine"}, FS: records, Out: out, Config: config}
	result, err := pipeline.Run(context.Background(), options)
	fmt.Println(result.Games, "read,", result.Judged, "judged,", result.Rejected, "rejected; error:", err)
	// Output: 1 read, 1 judged, 1 rejected; error: <nil>
}

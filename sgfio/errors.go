package sgfio

import (
	"fmt"

	"github.com/seiryoku-go/seiryoku/internal/record"
)

// Error says why a game, or the rest of a file, was refused. docs/reading.md lists the values of its Reason.
type Error = record.Error

// fault is an Error whose line is not yet counted.
type fault struct {
	reason  string
	offset  int
	message string
}

func faultf(reason string, offset int, format string, args ...any) *fault {
	return &fault{reason, offset, fmt.Sprintf(format, args...)}
}

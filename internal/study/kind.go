package study

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/seiryoku-go/seiryoku/configs"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/job"
	"github.com/seiryoku-go/seiryoku/internal/report"
)

// Kind is a kind of study: a question about stored games, with a command of its own.
type Kind struct {
	// Purpose has the command's name. Its Topics need list only those that Register does not add.
	// Its Resolve sets Job.Studied.
	job.Purpose
	// Short, Long and Example are the command's help.
	Short, Long, Example string
	// AnswerKey is the key of the manifest that holds the answer.
	AnswerKey string
	// Tables are all that Ask may write. Any that it leaves out are written empty.
	Tables []*folder.Info
	// Exclusions, if set, keeps games out of the pool.
	Exclusions func(*job.Job) ([]Exclusion, error)
	// Ask writes the tables to the task's folder, and gives the answer, which is stored as JSON.
	Ask func(context.Context, Task) (answer any, err error)
	// Page adds a stored answer to the folder's document.
	Page func(d *report.Document, answer json.RawMessage) error
}

var kinds []*Kind

// Register adds a kind of study. Call it while the program is initialised.
func Register(k Kind) {
	k.Topics = slices.Concat(k.Topics, []*configs.Topic{configs.Sampling, configs.Reading}, job.StoringTopics)
	kinds = append(kinds, &k)
}

// Kinds lists them in the order in which they were registered.
func Kinds() []*Kind { return kinds }

// Named is nil if no study has that command.
func Named(command string) *Kind {
	if i := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Name == command }); i >= 0 {
		return kinds[i]
	}
	return nil
}

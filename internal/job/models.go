package job

import (
	"io"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
	"github.com/seiryoku-go/seiryoku/internal/engine"
)

// Models are built models, which may hold processes until Close.
type Models []influence.Model

// Build makes a model of each spec. An engine is checked now, and started when it is first asked.
// KataGo works on so many positions at once, which changes no value.
func (j *Job) Build(threads int, specs ...influence.Spec) (models Models, err error) {
	for _, spec := range specs {
		model, err := j.build(spec, threads)
		if err != nil {
			models.Close()
			return nil, err
		}
		models = append(models, model)
	}
	return models, nil
}

func (j *Job) build(spec influence.Spec, threads int) (influence.Model, error) {
	switch o := j.Ownership; {
	case !spec.IsEngine():
		return influence.New(spec)
	case spec.Family == "katago":
		options := j.KataGo
		options.Threads = threads
		return engine.KataGoModel(options)
	case o.Source == "gtp" && !strings.Contains(o.GTPCommand, "gnugo"): // That command is another engine's.
		return engine.GNUGoModel("", j.KataGo.Patience)
	}
	return engine.GNUGoModel(j.Ownership.GTPCommand, j.KataGo.Patience)
}

// Close closes those that need it. Their maps are already in hand, so an error changes nothing.
func (models Models) Close() {
	for _, model := range models {
		if closer, ok := model.(io.Closer); ok {
			_ = closer.Close()
		}
	}
}

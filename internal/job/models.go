package job

import (
	"io"

	"github.com/seiryoku-go/seiryoku/influence"
)

// Models are built models, which may hold processes until Close.
type Models []influence.Model

// Build makes a model of each spec. A program is looked for now, and started when it is first asked.
func Build(specs ...influence.Spec) (Models, error) { return new(Job).Build(specs...) }

// Build lends those of the job's Guests that are running already.
func (j *Job) Build(specs ...influence.Spec) (models Models, err error) {
	for _, spec := range specs {
		model := j.Guests.model(spec)
		if model == nil {
			if model, err = influence.New(spec); err != nil {
				models.Close()
				return nil, err
			}
		}
		models = append(models, model)
	}
	return models, nil
}

// Close closes those that need it. Their maps are already in hand, so an error changes nothing.
func (models Models) Close() {
	for _, model := range models {
		if closer, ok := model.(io.Closer); ok {
			_ = closer.Close()
		}
	}
}

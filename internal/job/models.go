package job

import (
	"io"

	"github.com/seiryoku-go/seiryoku/influence"
)

// Models are built models, which may hold processes until Close.
type Models []influence.Model

// Build makes a model of each spec. An engine is checked now, and started when it is first asked.
func Build(specs ...influence.Spec) (models Models, err error) {
	for _, spec := range specs {
		model, err := influence.New(spec)
		if err != nil {
			models.Close()
			return nil, err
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

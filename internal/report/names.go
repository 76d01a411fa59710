package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/influence"
)

// formulaOf is what a reader sees after a model's name, such as " (1/d^2.4)". Most families have none.
func formulaOf(model influence.Spec) string {
	switch model.Family {
	case "power":
		return fmt.Sprintf(" (1/d^%g)", model.Exponent)
	case "exponential":
		return fmt.Sprintf(" (%g^d)", model.Base)
	}
	return ""
}

// findFormulas gives formulaOf for each name of a model in the folder.
func (r *Results) findFormulas() map[string]string {
	models := r.specs()
	// A study's own models come later, since its source run may use their names for others.
	for _, row := range r.Curve {
		if strings.HasPrefix(row.Model, "power-") { // The power laws that a winner is compared with have default names.
			models = append(models, influence.Spec{Name: row.Model, Family: "power", Exponent: row.Exponent.Value})
		}
	}
	if r.Tuning != nil {
		models = append(models, r.Tuning.Winner)
		for _, rival := range r.Tuning.Rivals {
			models = append(models, rival.Model)
		}
	}
	if r.Comparison != nil {
		models = append(models, r.Comparison.Models...)
	}
	formulas := map[string]string{}
	for _, model := range models {
		formulas[model.Name] = formulaOf(model)
	}
	return formulas
}

// called gives a model's name with its formula.
func (r *Results) called(name string) string { return name + r.formulas[name] }

// specs are the models of the run.
func (r *Results) specs() (specs []influence.Spec) {
	for _, model := range r.Models {
		specs = append(specs, model.Spec())
	}
	return specs
}

// compared finds one of a comparison's models.
func (r *Results) compared(name string) influence.Spec {
	i := slices.IndexFunc(r.Comparison.Models, func(model influence.Spec) bool { return model.Name == name })
	if i < 0 {
		return influence.Spec{Name: name, Family: "unknown"}
	}
	return r.Comparison.Models[i]
}

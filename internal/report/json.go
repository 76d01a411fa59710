package report

import (
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// commonJSON is what --json prints for every folder.
type commonJSON struct {
	Out     string        `json:"out"`
	Finding string        `json:"finding"`
	Counts  folder.Counts `json:"counts"`
	// Summary is that of SourceRun, if there is one, and each row then says so.
	Summary   []map[string]any `json:"summary"`
	SourceRun string           `json:"source_run,omitempty"`
}

// JSON is what --json prints.
func (r *Results) JSON() any {
	common := commonJSON{r.Dir, r.Finding(), r.Counts, byColumn(r.Summary), r.SourceRun}
	for i, row := range common.Summary {
		row["model"] = r.Model(r.Summary[i].ModelID).Name
		if r.SourceRun != "" {
			row["source_run"] = r.SourceRun
		}
	}
	if r.view.json == nil {
		return common
	}
	return r.view.json(r, common)
}

func (r *Results) tuningJSON(common commonJSON) any {
	return struct {
		*folder.Tuning
		Groups []map[string]any `json:"groups"`
		commonJSON
	}{r.Tuning, byColumn(r.TunedGroups), common}
}

func (r *Results) comparisonJSON(common commonJSON) any {
	return struct {
		*folder.Comparison
		Rows   []map[string]any `json:"comparison"`
		Groups []map[string]any `json:"comparison_groups"`
		commonJSON
	}{r.Comparison, byColumn(r.League), byColumn(r.ComparedGroups), common}
}

func byColumn[Row any](rows []Row) []map[string]any {
	list := []map[string]any{}
	for _, row := range rows {
		list = append(list, table.ByColumn(row))
	}
	return list
}

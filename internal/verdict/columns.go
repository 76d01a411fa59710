package verdict

import (
	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/folder"
	"github.com/seiryoku-go/seiryoku/internal/ownership"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Columns is the verdict as the table games holds it.
func (v *Verdict) Columns() folder.GameOwnership {
	columns := folder.GameOwnership{
		Ownership: v.Owners, OwnershipSource: v.Source, OwnershipRaw: v.Raw, OwnershipWarning: v.Warning,
		TerritoryLead:  table.Maybe(int32(v.TerritoryLead), v.Counted),
		AreaLead:       table.Maybe(int32(v.AreaLead), v.Counted),
		DoubtfulPoints: table.Maybe(int32(v.Doubtful), v.Owners != nil && !v.PlayedOut),
	}
	if v.Owners != nil {
		columns.DeadStones, columns.Cohort = append([]board.Point{}, v.Dead...), folder.Counted
		columns.OwnershipVersion = table.Some(int32(v.Version))
	}
	if v.PlayedOut {
		columns.Cohort = folder.PlayedOut
	}
	if !v.Failed {
		columns.OwnershipKey = v.Key
	}
	return columns
}

// Stored is the verdict in a row of games.
func Stored(c *folder.GameOwnership) Verdict {
	return Verdict{
		Result: resultOf(c), Key: c.OwnershipKey, Version: int(c.OwnershipVersion.Value), Reused: true,
		Settled: c.Cohort == folder.Resigned,
	}
}

// resultOf undoes Columns.
func resultOf(c *folder.GameOwnership) ownership.Result {
	return ownership.Result{
		Owners: c.Ownership, Dead: c.DeadStones, Source: c.OwnershipSource, Raw: c.OwnershipRaw,
		Warning: c.OwnershipWarning, Failed: c.EngineFailed(),
		PlayedOut: c.Cohort == folder.PlayedOut,
		Counted:   c.AreaLead.Valid, TerritoryLead: int(c.TerritoryLead.Value), AreaLead: int(c.AreaLead.Value),
		Doubtful: int(c.DoubtfulPoints.Value),
	}
}

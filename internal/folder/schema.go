package folder

import (
	"reflect"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Version is the format version of the folders that this program writes.
// It rises in each release that adds a table or a column.
const Version = 3

// When says which folders have a table.
type When int

const (
	// InEveryRun tables have at least an empty part in every folder that read records.
	InEveryRun When = iota
	// ForEachBoard tables are like those, but split into one for each board size.
	ForEachBoard
	// InATuning tables are written by tune.
	InATuning
	// InAComparison tables are written by compare.
	InAComparison
	// Staged rows are kept with their chunk, for the run's last step alone.
	Staged
)

// Info is all that is known of a table without naming its row type.
type Info struct {
	// Name is its folder, with forward slashes.
	Name  string
	When  When
	Since int
	Row   reflect.Type
	// Points is the length of its fixed-size lists.
	Points int
	// ReadAny visits a part's rows as slices of Row.
	ReadAny func(part table.File, visit func(rows any) error) error
}

// Table is a table with rows of one type.
type Table[Row any] struct{ *Info }

// All lists the tables. It is complete once the package is initialised.
var All []*Info

func declare[Row any](name string, when When, since int) Table[Row] {
	info := &Info{Name: name, When: when, Since: since, Row: reflect.TypeFor[Row]()}
	info.ReadAny = func(part table.File, visit func(any) error) error {
		return table.Read(part, func(rows []Row) error { return visit(rows) })
	}
	All = append(All, info)
	return Table[Row]{info}
}

// For is one board size's share of a table that is written ForEachBoard.
func (i Info) For(size board.Size) *Info {
	i.Name, i.Points = i.Name+"/"+size.String(), size.Points()
	return &i
}

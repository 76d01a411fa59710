package folder

import (
	"reflect"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/internal/table"
)

// Version is the format version of the folders that this program writes.
// It rises in each release that adds a table or a column, or stages other rows.
const Version = 4

// Layout says how a table's rows are kept.
type Layout int

const (
	// Whole tables are one folder of parts.
	Whole Layout = iota
	// ByBoard tables have a folder for each board size.
	ByBoard
	// Staged rows are kept with their chunk, for the run's last step alone.
	Staged
)

// Info is all that is known of a table without naming its row type.
type Info struct {
	// Name is its folder, with forward slashes.
	Name   string
	Layout Layout
	Since  int
	Row    reflect.Type
	// Points is the length of its fixed-size lists.
	Points int
	// ReadAny visits a part's rows as slices of Row.
	ReadAny func(part table.File, visit func(rows any) error) error
}

// Table is a table with rows of one type.
type Table[Row any] struct{ *Info }

// All lists the tables. Each package adds its own as it is initialised.
var All []*Info

// Declare adds a table, which came with the format version since. Its row type has a tag `column:"name"` on each
// field, and `since:"N"` on one that came later. Describe it in docs/tables.md.
func Declare[Row any](name string, since int) Table[Row] { return declare[Row](name, Whole, since) }

// DeclareStaged adds a table of rows that no reader sees.
func DeclareStaged[Row any](name string) Table[Row] {
	return declare[Row]("staged-"+name, Staged, Version)
}

func declare[Row any](name string, layout Layout, since int) Table[Row] {
	info := &Info{Name: name, Layout: layout, Since: since, Row: reflect.TypeFor[Row]()}
	info.ReadAny = func(part table.File, visit func(any) error) error {
		return table.Read(part, func(rows []Row) error { return visit(rows) })
	}
	All = append(All, info)
	return Table[Row]{info}
}

// For is one board size's share of a table that is split ByBoard.
func (i Info) For(size board.Size) *Info {
	i.Name, i.Points = i.Name+"/"+size.String(), size.Points()
	return &i
}

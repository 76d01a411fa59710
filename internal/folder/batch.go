package folder

import (
	"iter"
	"reflect"
	"slices"
)

// Batch holds new rows for any tables, and keeps its memory from one use to the next.
type Batch struct{ buffers []buffer }

type buffer struct {
	table *Info
	// rows points to a slice of the table's rows.
	rows any
}

func (b buffer) slice() reflect.Value { return reflect.ValueOf(b.rows).Elem() }

// In gives the table's rows in a batch, to append to.
func (t Table[Row]) In(b *Batch) *[]Row {
	for _, held := range b.buffers {
		if held.table.Name == t.Name {
			return held.rows.(*[]Row)
		}
	}
	rows := new([]Row)
	b.buffers = append(b.buffers, buffer{t.Info, rows})
	return rows
}

// Add appends a row to the table's in a batch.
func (t Table[Row]) Add(b *Batch, row Row) {
	rows := t.In(b)
	*rows = append(*rows, row)
}

// All yields each table that has rows, and a slice of them.
func (b *Batch) All() iter.Seq2[*Info, any] {
	return func(yield func(*Info, any) bool) {
		for _, held := range b.buffers {
			if rows := held.slice(); rows.Len() > 0 && !yield(held.table, rows.Interface()) {
				return
			}
		}
	}
}

// Mark gives the number of rows of each table, for Rewind.
func (b *Batch) Mark() []int {
	lengths := make([]int, len(b.buffers))
	for i, held := range b.buffers {
		lengths[i] = held.slice().Len()
	}
	return lengths
}

// Rewind drops the rows that were added since a Mark.
func (b *Batch) Rewind(mark []int) {
	b.buffers = b.buffers[:len(mark)]
	for i, held := range b.buffers {
		held.slice().SetLen(mark[i])
	}
}

// Reset empties the batch, and lets go of the memory of the tables that it had no rows for.
func (b *Batch) Reset() {
	b.buffers = slices.DeleteFunc(b.buffers, func(held buffer) bool { return held.slice().Len() == 0 })
	b.Rewind(make([]int, len(b.buffers)))
}

// Extend adds n rows to the table's in a batch, and gives them. They hold old values, to be overwritten whole.
func (t Table[Row]) Extend(b *Batch, n int) []Row {
	rows := t.In(b)
	start := len(*rows)
	*rows = slices.Grow(*rows, n)[:start+n]
	return (*rows)[start:]
}

package table

import (
	"maps"
	"reflect"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
)

// Describe gives a row type's columns as the data dictionary spells them, such as "year int32?".
func Describe(row reflect.Type) (columns []string) {
	for _, c := range columnsOf(row, 1) {
		text := c.Name + " " + typeName(c.Type)
		if c.Nullable {
			text += "?"
		}
		columns = append(columns, text)
	}
	return columns
}

func typeName(t arrow.DataType) string {
	switch t := t.(type) {
	case *arrow.ListType:
		return "list<" + typeName(t.Elem()) + ">"
	case *arrow.FixedSizeListType:
		return "fixed_list<" + typeName(t.Elem()) + ">"
	case *arrow.StringType:
		return "string"
	}
	return t.Name()
}

// ByColumn gives a row's values by the names of their columns, as for JSON.
func ByColumn(row any) map[string]any {
	values := map[string]any{}
	for field, value := range reflect.ValueOf(row).Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("column"), ","); field.Anonymous {
			maps.Copy(values, ByColumn(value.Interface()))
		} else {
			values[name] = value.Interface()
		}
	}
	return values
}

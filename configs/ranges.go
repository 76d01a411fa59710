package configs

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// Span is a range of whole numbers with both ends included: "A:B", "A:", ":B", "A", or empty for all.
type Span string

// UnmarshalJSON lets a config give a single number without quotes.
func (s *Span) UnmarshalJSON(text []byte) error { return textOrNumber(text, (*string)(s)) }

func textOrNumber(text []byte, into *string) error {
	if _, err := strconv.Atoi(string(text)); err == nil {
		*into = string(text)
		return nil
	}
	return json.Unmarshal(text, into)
}

// Bounds gives 0 and math.MaxInt for open ends.
func (s Span) Bounds() (low, high int, err error) {
	from, to, both := strings.Cut(string(s), ":")
	if !both {
		to = from
	}
	end := func(text string, open int) int {
		if text = strings.TrimSpace(text); text == "" {
			return open
		}
		if n, err := strconv.Atoi(text); err == nil {
			return n
		}
		return -1
	}
	low, high = end(from, 0), end(to, math.MaxInt)
	if low < 0 || high < low {
		return 0, 0, fmt.Errorf("%q is not a range such as 10:50, 10:, :50 or 10", string(s))
	}
	return low, high, nil
}

// Board is a board size, such as "19" or "13x7", or empty for any.
type Board string

// UnmarshalJSON lets a config give a single number without quotes.
func (b *Board) UnmarshalJSON(text []byte) error { return textOrNumber(text, (*string)(b)) }

// Size is zero for any board.
func (b Board) Size() (board.Size, error) {
	if b == "" {
		return board.Size{}, nil
	}
	columns, rows, both := strings.Cut(strings.ToLower(strings.TrimSpace(string(b))), "x")
	if !both {
		rows = columns
	}
	width, widthErr := strconv.Atoi(columns)
	height, heightErr := strconv.Atoi(rows)
	if widthErr != nil || heightErr != nil {
		return board.Size{}, fmt.Errorf("%q is not a size such as 19 or 13x7", string(b))
	}
	size := board.Size{Width: width, Height: height}
	return size, size.Validate()
}

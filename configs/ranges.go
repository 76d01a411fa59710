package configs

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
	"github.com/seiryoku-go/seiryoku/influence"
)

// Span is a range of whole numbers with both ends included: "A:B", "A:", ":B", "A", or empty for all.
type Span string

// UnmarshalText lets a config give a single number without quotes.
func (s *Span) UnmarshalText(text []byte) error {
	*s = Span(text)
	return nil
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

// UnmarshalText lets a config give a single number without quotes.
func (b *Board) UnmarshalText(text []byte) error {
	*b = Board(text)
	return nil
}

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

// Search gives the model that a tuning varies, unnamed, and the range of its exponent or base.
// It is the run's first power law or exponential decay, in the family that tune.parameter asks for.
func (c Config) Search() (model influence.Spec, low, high float64, err error) {
	specs, err := c.Specs()
	if err != nil {
		return model, 0, 0, err
	}
	model = c.expand(influence.Spec{Family: "power"})[0]
	if i := slices.IndexFunc(specs, func(s influence.Spec) bool { return s.Family == "power" || s.Family == "exponential" }); i >= 0 {
		model = specs[i]
	}
	model.Name, model.Exponent, model.Base = "", 0, 0
	low, high, most := 0.5, 8.0, 16.0
	if c.Tune.Parameter == "base" || c.Tune.Parameter == "" && model.Family == "exponential" {
		model.Family, low, high, most = "exponential", 0.1, 0.9, 0.99
	} else {
		model.Family = "power"
	}
	if c.Tune.Range == "" {
		return model, low, high, nil
	}
	from, to, _ := strings.Cut(strings.ReplaceAll(c.Tune.Range, ",", ":"), ":")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(from), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(to), 64)
	if sound := low >= 0.01 && high <= most && math.Round(100*low) < math.Round(100*high); !sound || lowErr != nil || highErr != nil {
		return model, 0, 0, fmt.Errorf("tune.range: %q is not LOW:HIGH, rising, within 0.01:%g", c.Tune.Range, most)
	}
	return model, low, high, nil
}

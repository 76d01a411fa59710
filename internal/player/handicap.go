package player

import (
	"slices"
	"strings"

	"github.com/seiryoku-go/seiryoku/board"
)

// mostFixedStones is the protocol's limit on a fixed handicap.
func mostFixedStones(side int) int {
	switch {
	case side < 7:
		return 0
	case side == 7 || side%2 == 0:
		return 4
	}
	return 9
}

// fixedPoints is the protocol's placement of up to mostFixedStones.
func fixedPoints(size board.Size, count int) []board.Point {
	near := 3
	if size.Width < 13 {
		near = 2
	}
	far, middle := size.Width-1-near, size.Width/2
	points := []board.Point{
		size.Point(near, far), size.Point(far, near), size.Point(near, near), size.Point(far, far),
		size.Point(near, middle), size.Point(far, middle), size.Point(middle, far), size.Point(middle, near),
	}
	if count > 4 && count%2 == 1 {
		return append(points[:count-1], size.Point(middle, middle))
	}
	return points[:count]
}

func (p *player) fixedHandicap(args []string) (string, error) {
	count, err := parseInt(args[0])
	if err != nil {
		return "", err
	}
	if count < 2 || count > mostFixedStones(p.Size().Width) {
		return "", errStoneCount
	}
	return p.placeHandicap(fixedPoints(p.Size(), count))
}

// placeFreeHandicap takes the fixed points first, then random ones.
func (p *player) placeFreeHandicap(args []string) (string, error) {
	count, err := parseInt(args[0])
	if err != nil {
		return "", err
	}
	if count < 2 || count >= p.Size().Points() {
		return "", errStoneCount
	}
	if !p.isEmpty() {
		return "", errNotEmpty
	}
	points := fixedPoints(p.Size(), min(count, mostFixedStones(p.Size().Width)))
	for _, i := range p.random.Perm(p.Size().Points()) {
		if len(points) < count && !slices.Contains(points, board.Point(i)) {
			points = append(points, board.Point(i))
		}
	}
	return p.placeHandicap(points)
}

func (p *player) setFreeHandicap(args []string) (string, error) {
	if len(args) < 2 || len(args) >= p.Size().Points() {
		return "", errVertexList
	}
	var points []board.Point
	for _, word := range args {
		point, err := parseVertex(p.Size(), word)
		if err != nil || point == board.Pass || slices.Contains(points, point) {
			return "", errVertexList
		}
		points = append(points, point)
	}
	_, err := p.placeHandicap(points)
	return "", err
}

func (p *player) placeHandicap(points []board.Point) (string, error) {
	if !p.isEmpty() {
		return "", errNotEmpty
	}
	p.past = nil
	var vertices []string
	for _, point := range points {
		if _, err := p.Set(board.Black, point, nil); err != nil {
			return "", err
		}
		vertices = append(vertices, board.VertexName(p.Size(), point))
	}
	return strings.Join(vertices, " "), nil
}

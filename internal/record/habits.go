package record

// Habits is a set of ways in which a server means its records otherwise than they read.
type Habits uint8

const (
	// WritesUTF8 holds for text that declares no encoding, even if it is damaged.
	WritesUTF8 Habits = 1 << iota
	// TieIsNoCount says that "draw" and a margin of 0 stand for a game that was not counted.
	TieIsNoCount
	// CountsLikeFox says that komi is in hundredths, and that margins under Chinese rules are in stones.
	CountsLikeFox
	// ZeroKomiIsUnknown says that a komi of 0 stands for one that was not recorded.
	ZeroKomiIsUnknown
	// TurnedSixStones says that six or seven handicap stones had the layout Turned until 2015.
	TurnedSixStones
	// FixesSmallBoards says that handicap stones have fixed places on 9x9 and 13x13 too.
	FixesSmallBoards
	// CompensatesOneStone says that White gets a point for a handicap of 1, under Chinese and Ing rules.
	CompensatesOneStone
	// ForksWithB says that the first B may list the black stones of a position that the game starts from.
	ForksWithB
)

// Has reports whether h includes a habit.
func (h Habits) Has(habit Habits) bool { return h&habit != 0 }

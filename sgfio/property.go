package sgfio

import "math/bits"

// property is a property that the reader uses, or unused for any other.
type property uint8

const (
	unused property = iota
	// Header properties, up to lastHeader.
	propGM
	propFF
	propSZ
	propCA
	propAP
	propPB
	propPW
	propBR
	propWR
	propEV
	propDT
	propKM
	propHA
	propRU
	propRE
	// Sina's komi, date and event. In standard SGF, KO and TE annotate a move.
	propKO
	propRD
	propTE
	// Properties that hold points.
	propB
	propW
	propAB
	propAW
	propAE
	propTB
	propTW
	propC
	propTR
	propPC

	lastHeader = propTE
)

var propertyNames = [...]string{
	propGM: "GM", propFF: "FF", propSZ: "SZ", propCA: "CA", propAP: "AP", propPB: "PB", propPW: "PW",
	propBR: "BR", propWR: "WR", propEV: "EV", propDT: "DT", propKM: "KM", propHA: "HA", propRU: "RU",
	propRE: "RE", propKO: "KO", propRD: "RD", propTE: "TE", propB: "B", propW: "W", propAB: "AB",
	propAW: "AW", propAE: "AE", propTB: "TB", propTW: "TW", propC: "C", propTR: "TR", propPC: "PC",
}

func (p property) String() string { return propertyNames[p] }

func (p property) isHeader() bool { return p != unused && p <= lastHeader }

func (p property) holdsPoints() bool { return p >= propB && p <= propTW }

// propertySet has a bit for each property.
type propertySet uint32

func (s propertySet) has(p property) bool { return s&(1<<p) != 0 }

func (s propertySet) size() int { return bits.OnesCount32(uint32(s)) }

const (
	rootOnly propertySet = 1<<propGM | 1<<propFF | 1<<propSZ | 1<<propCA
	players  propertySet = 1<<propPB | 1<<propPW
	// startsGame holds the properties that belong at the start of a game, not in a variation.
	startsGame = rootOnly | players | 1<<propEV | 1<<propDT | 1<<propKM | 1<<propHA | 1<<propRE | 1<<propRD
)

// propertyByCode is indexed by a name of one or two letters, five bits a letter.
var propertyByCode = func() (table [1 << 10]property) {
	for p, name := range propertyNames {
		code := 0
		for _, letter := range name {
			code = code<<5 | int(letter&31)
		}
		table[code] = property(p)
	}
	return table
}()

// lookUp drops lower-case letters from a name, as old versions of SGF ask.
// A name with no capital at all is taken as if in capitals.
func lookUp(name []byte) property {
	code, capitals := 0, 0
	for _, letter := range name {
		if isUpper(letter) {
			code, capitals = code<<5|int(letter&31), capitals+1
		} else if !isLower(letter) {
			return unused
		}
	}
	if capitals == 0 {
		for _, letter := range name {
			code, capitals = code<<5|int(letter&31), capitals+1
		}
	}
	if capitals > 2 {
		return unused
	}
	return propertyByCode[code]
}

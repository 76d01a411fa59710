// Package demo embeds the games that the demo command runs on.
//
// They are engine-played: tools/demogames made them by KataGo self-play on 19x19.
// Most are played out and counted, the rest are resigned, and none marks territory.
package demo

import (
	"embed"
	"io/fs"
)

//go:embed games/*.sgf
var files embed.FS

// FS is the type of Games, by which a run knows that it is the demo.
type FS struct{ fs.FS }

// Games holds one .sgf file a game, at its root.
func Games() FS {
	games, _ := fs.Sub(files, "games") // Sub fails only on a malformed name.
	return FS{games}
}

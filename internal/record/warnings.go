package record

// The codes of warnings, besides those in package game. docs/codes.md is made from these comments.
const (
	WarnEncodingGuessed    = "encoding_guessed"    // Warning: Nothing named the encoding, so it was guessed.
	WarnEncodingOverridden = "encoding_overridden" // Warning: `CA` was ignored, because it is unknown or the text is really UTF-8.
	WarnTextDamaged        = "text_damaged"        // Warning: Bytes that form no character were replaced by U+FFFD.
	WarnTextCut            = "text_cut"            // Warning: A header value was shortened to the limit.
	WarnRepeatedProperty   = "repeated_property"   // Warning: A header property has two different values. The first was used.
	WarnKomiScaled         = "komi_scaled"         // Warning: The komi was written in hundredths or in stones, and was converted.
	WarnKomiUnknown        = "komi_unknown"        // Warning: The komi was not recorded, and became null.
	WarnKomiReversed       = "komi_reversed"       // Warning: The record says that White gives the komi, so it became negative.
	WarnKomiImplausible    = "komi_implausible"    // Warning: The komi is more than 150 in either direction. It was kept as written.
	WarnBadKomi            = "bad_komi"            // Warning: The komi is not a number, and became null.
	WarnMarginInStones     = "margin_in_stones"    // Warning: The margin was written in stones, and was doubled.
	WarnMarginNotCounted   = "margin_not_counted"  // Warning: A margin such as 0.0 or 0.03 is not a real count, and became null.
	WarnDrawNotCounted     = "draw_not_counted"    // Warning: Fox's `draw` became an unknown result.
	WarnMarginDoubtful     = "margin_doubtful"     // Warning: The margin has a question mark. It was kept.
	WarnBadResult          = "bad_result"          // Warning: No winner could be read from the result.
	WarnBadDate            = "bad_date"            // Warning: The date gives no exact year, as in `1680s`, and became null.
	WarnAmbiguousDate      = "ambiguous_date"      // Warning: Day and month cannot be told apart, as in `03/04/1997`, so only the year was kept.
	WarnLunarDate          = "lunar_date"          // Warning: The date is in a Japanese era before 1873, so only the year was kept.
	WarnBadHandicap        = "bad_handicap"        // Warning: `HA` is not a number of stones, and was ignored.
	WarnHandicapPlaced     = "handicap_placed"     // Warning: The handicap stones were put on the star points.
	WarnForkAsSetup        = "fork_as_setup"       // Warning: The first `B` of a game forked on OGS was read as setup stones.
	WarnBadMarks           = "bad_marks"           // Warning: Territory marks were dropped as unreadable or contradictory.
	WarnUnopenedGame       = "unopened_game"       // Warning: The opening `(` is missing.
	WarnUnclosedGame       = "unclosed_game"       // Warning: The last `)` is missing, so the record may be truncated.
	WarnUnclosedValue      = "unclosed_value"      // Warning: A `]` is missing. The value was ended before the next move or property.
	WarnUnescapedBracket   = "unescaped_bracket"   // Warning: A `]` was read as part of the text, as in `PB[heron[2d]]`.
	WarnMoveInText         = "move_in_text"        // Warning: A text ends with what looks like a move. It would be out of turn, so it stayed text.
	WarnStrayText          = "stray_text"          // Warning: Text between properties or moves was ignored.
	WarnLowerCaseName      = "lower_case_name"     // Warning: A property name such as `b` or `sz` was read as if it were in capitals.
	WarnMovesInOneNode     = "moves_in_one_node"   // Warning: Several moves have no `;` between them. They were played in order.
	WarnMovesAfterEnd      = "moves_after_end"     // Warning: Moves after the game's last `)` were ignored.
	WarnNoHeader           = "no_header"           // Warning: This later game of a file has no header, so it may be a stray variation.
	WarnGameInVariation    = "game_in_variation"   // Warning: A variation has the header of a game, but was treated as a variation.
	WarnMoveUndone         = "move_undone"         // Warning: A GIB record has an undo, which took back one move.
	WarnColorsAssumed      = "colors_assumed"      // Warning: An NGF record does not say who had White, so the players' names may be swapped.
)

package sample

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"os"
	"slices"

	"github.com/seiryoku-go/seiryoku/game"
)

// bucketGames is about the most games whose keys are in memory at once.
const bucketGames = 2_000_000

// rankedKey is a key and then a rank, so that byte order puts the copy that counts first.
type rankedKey [24]byte

// ordinalBits of a rank are the game's ordinal. Those above them are its rank among the copies.
const ordinalBits = 62

// Duplicates finds the copy that counts of each game. Over bucketGames, keys spill to files, split by
// their value, so memory holds one file's keys and a bit for each game.
type Duplicates struct {
	// files is nil if memory has all the keys.
	files   []*os.File
	memory  bytes.Buffer
	buffers []*bufio.Writer
	added   uint64
}

// NewDuplicates has room for about so many games, with any scratch files in dir. The caller must Close it.
func NewDuplicates(games int64, dir string) (*Duplicates, error) {
	d := &Duplicates{}
	if games <= bucketGames {
		d.buffers = []*bufio.Writer{bufio.NewWriter(&d.memory)}
		return d, nil
	}
	for range games/bucketGames + 1 {
		file, err := os.CreateTemp(dir, "duplicates")
		if err != nil {
			d.Close()
			return nil, err
		}
		d.files, d.buffers = append(d.files, file), append(d.buffers, bufio.NewWriter(file))
	}
	return d, nil
}

// Add takes the next game in order of game_id. Of the copies with one key, the first of the lowest rank counts.
func (d *Duplicates) Add(key game.Fingerprint, copyRank int32) {
	rank := uint64(copyRank)<<ordinalBits | d.added
	d.added++
	buffer := d.buffers[binary.BigEndian.Uint64(key[8:])%uint64(len(d.buffers))]
	// Settle's Flush reports any error.
	_, _ = buffer.Write(binary.BigEndian.AppendUint64(append(buffer.AvailableBuffer(), key[:]...), rank))
}

// Settle returns a test of whether the nth game added, from 0, is a duplicate.
func (d *Duplicates) Settle() (isDuplicate func(n int64) bool, err error) {
	bits := make([]uint64, d.added/64+1)
	for i, buffer := range d.buffers {
		err := buffer.Flush()
		data := d.memory.Bytes()
		if err == nil && d.files != nil {
			data, err = os.ReadFile(d.files[i].Name())
		}
		if err != nil {
			return nil, err
		}
		entries := make([]rankedKey, len(data)/len(rankedKey{}))
		for j := range entries {
			entries[j] = rankedKey(data[j*len(rankedKey{}):])
		}
		slices.SortFunc(entries, func(a, b rankedKey) int { return bytes.Compare(a[:], b[:]) })
		for j := 1; j < len(entries); j++ {
			if bytes.Equal(entries[j][:16], entries[j-1][:16]) {
				n := binary.BigEndian.Uint64(entries[j][16:]) & (1<<ordinalBits - 1)
				bits[n/64] |= 1 << (n % 64)
			}
		}
	}
	return func(n int64) bool { return bits[n/64]>>(n%64)&1 == 1 }, nil
}

// Close removes the scratch files.
func (d *Duplicates) Close() {
	for _, file := range d.files {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
}

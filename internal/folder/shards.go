package folder

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// ShardEnd is the number of the first piece after a shard.
func (m *Manifest) ShardEnd(shard int) int64 {
	if shard+1 < len(m.Shards) {
		return m.Shards[shard+1].FirstPiece
	}
	return math.MaxInt64
}

// shardRecord says that every chunk of a shard is committed.
type shardRecord struct {
	Pieces int64 `json:"pieces"`
	// Skipped counts the files that belong to no chunk.
	Skipped       Counts `json:"skipped"`
	EngineVersion string `json:"engine_version,omitempty"`
}

func (f *Folder) shardPath(shard int) string {
	return f.workPath("shards", strconv.Itoa(shard)+".json")
}

// FinishShard records how many pieces a shard held, which files it skipped, and the version of any engine.
func (f *Folder) FinishShard(shard int, pieces int64, skipped Counts, engineVersion string) error {
	return f.replace(f.shardPath(shard), bytesOf(toJSON(shardRecord{pieces, skipped, engineVersion})))
}

// SkippedBy counts the files that a finished shard skipped.
func (f *Folder) SkippedBy(shard int) (Counts, error) {
	var done shardRecord
	err := readJSON(f.shardPath(shard), &done)
	return done.Skipped, err
}

// ShardDone reports whether a shard has finished.
func (f *Folder) ShardDone(shard int) bool {
	return f.Manifest.Complete || !f.Manifest.Outdated() && exists(f.shardPath(shard))
}

// ListShards words rising numbers in one short line, as in "0, 2, 5-99 and 7 more".
func ListShards(shards []int) string {
	const mostItems = 20
	var items []string
	for len(shards) > 0 && len(items) < mostItems {
		run := 1
		for run < len(shards) && shards[run] == shards[0]+run {
			run++
		}
		item := fmt.Sprintf("%d-%d", shards[0], shards[run-1])
		if run < 3 {
			item, run = strconv.Itoa(shards[0]), 1
		}
		items, shards = append(items, item), shards[run:]
	}
	if len(shards) > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(items, ", "), len(shards))
	}
	return strings.Join(items, ", ")
}

// Chunks settles every chunk and lists them in order, with their counts added up.
// It fails, naming them, while shards are missing.
func (f *Folder) Chunks() (records []Record, total Counts, err error) {
	var missing []int
	for shard := range f.Manifest.Shards {
		if !f.ShardDone(shard) {
			missing = append(missing, shard)
		}
	}
	if len(missing) > 0 {
		return nil, total, fmt.Errorf("cannot merge yet, missing shards: %s. "+
			"Do each with `seiryoku run --plan DIR --shard I`", ListShards(missing))
	}
	total = NewCounts()
	var next int64
	for i, shard := range f.Manifest.Shards {
		var done shardRecord
		if err := readJSON(f.shardPath(i), &done); err != nil {
			return nil, total, err
		}
		total.Add(done.Skipped)
		f.Manifest.Judge().NoteVersion(done.EngineVersion)
		for next < shard.FirstPiece+done.Pieces {
			record, err := f.Settle(next)
			if err != nil {
				return nil, total, err
			}
			if record.Pieces < 1 {
				return nil, total, fmt.Errorf("%s is damaged: it holds no files", f.chunkPath(next))
			}
			for name, size := range record.Parts {
				f.record(name, next, size, record.Checksums[name])
				delete(record.Checksums, name)
			}
			total.Add(record.Counts)
			// A hundred thousand records stay in memory, so each keeps only what is still needed.
			records = append(records, Record{
				FirstPiece: next, Counts: Counts{Games: record.Counts.Games}, Checksums: record.Checksums,
			})
			next += record.Pieces
		}
		end := f.Manifest.ShardEnd(i)
		if next != shard.FirstPiece+done.Pieces || end != math.MaxInt64 && next != end {
			return nil, total, fmt.Errorf("shard %d did not find its planned files: the inputs changed while it ran", i)
		}
	}
	for _, name := range f.tableFolders() {
		syncDir(f.path(name))
	}
	return records, total, nil
}

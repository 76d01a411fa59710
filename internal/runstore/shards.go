package runstore

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// ShardEnd is the number of the first record file after a shard.
func (m *Manifest) ShardEnd(shard int) int64 {
	if shard+1 < len(m.Shards) {
		return m.Shards[shard+1].FirstFile
	}
	return math.MaxInt64
}

// shardRecord says that every chunk of a shard is committed.
type shardRecord struct {
	Files        int64 `json:"files"`
	SkippedFiles int64 `json:"skipped_files"`
}

func (f *Folder) shardPath(shard int) string {
	return f.workPath("shards", strconv.Itoa(shard)+".json")
}

// FinishShard records how many record files and other files a shard held.
func (f *Folder) FinishShard(shard int, files, skipped int64) error {
	return f.replace(f.shardPath(shard), bytesOf(toJSON(shardRecord{files, skipped})))
}

// ShardDone reports whether a shard has finished.
func (f *Folder) ShardDone(shard int) bool {
	return f.Manifest.Complete || !f.Manifest.Outdated() && exists(f.shardPath(shard))
}

// Chunks settles every chunk and lists them in order, with their counts added up.
// It fails, naming them, while shards are missing.
func (f *Folder) Chunks() (records []Record, total Counts, err error) {
	var missing []string
	for shard := range f.Manifest.Shards {
		if !f.ShardDone(shard) {
			missing = append(missing, strconv.Itoa(shard))
		}
	}
	if len(missing) > 0 {
		return nil, total, fmt.Errorf("cannot merge yet, missing shards: %s. "+
			"Do each with `seiryoku run --plan DIR --shard I`", strings.Join(missing, ", "))
	}
	total = NewCounts()
	for i, shard := range f.Manifest.Shards {
		var done shardRecord
		if err := readJSON(f.shardPath(i), &done); err != nil {
			return nil, total, err
		}
		total.SkippedFiles += done.SkippedFiles
		for total.Files < shard.FirstFile+done.Files {
			record, err := f.Settle(total.Files)
			if err != nil {
				return nil, total, err
			}
			if record.Counts.Files < 1 {
				return nil, total, fmt.Errorf("%s is damaged: it holds no files", f.chunkPath(total.Files))
			}
			total.Add(record.Counts)
			// A hundred thousand records stay in memory, so each keeps only what is still needed.
			records = append(records, Record{FirstFile: record.FirstFile, Counts: Counts{Games: record.Counts.Games}})
		}
		end := f.Manifest.ShardEnd(i)
		if total.Files != shard.FirstFile+done.Files || end != math.MaxInt64 && total.Files != end {
			return nil, total, fmt.Errorf("shard %d did not find its planned files: the inputs changed while it ran", i)
		}
	}
	for _, name := range f.tableFolders() {
		syncDir(f.path(name))
	}
	return records, total, nil
}

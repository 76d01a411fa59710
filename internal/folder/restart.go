package folder

import (
	"github.com/seiryoku-go/seiryoku/internal/ownership"
)

// Outdated reports an unfinished run whose rows this program would write or judge otherwise.
func (m *Manifest) Outdated() bool {
	judgesOtherwise := m.OwnershipVersion != ownership.Version && m.Inputs.HasRecords()
	return !m.Complete && (m.FormatVersion != Version || judgesOtherwise)
}

// Restart drops what an outdated run has done, and has it planned again. Of several
// processes that call it at once, one does the work and the others wait for it.
func (f *Folder) Restart(plan func(*Manifest) error, noteInputs func() error) error {
	lock := f.newLock("restart.lock")
	// Without locks, a part that a second restart removes is missed at the merge.
	if err := f.lockFailure(lock.Lock()); err != nil {
		return err
	}
	defer lock.Close()
	held, err := readManifest(f.Dir)
	if err != nil || !held.Outdated() {
		f.Manifest = held
		return err
	}
	m := f.Manifest
	for shard := range m.Shards {
		if exists(f.shardPath(shard)) {
			m.Redo = append(m.Redo, shard)
		}
	}
	if m.Inputs.HasRecords() {
		m.OwnershipVersion = ownership.Version
	}
	if err := plan(&m); err != nil {
		return err
	}
	if err := f.removeResults(); err != nil {
		return err
	}
	return f.start(m, noteInputs)
}

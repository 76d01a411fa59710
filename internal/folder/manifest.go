package folder

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/seiryoku-go/seiryoku/configs"
)

const program = "seiryoku"

// Manifest is manifest.json.
type Manifest struct {
	Program        string `json:"program"`
	FormatVersion  int    `json:"format_version"`
	ProgramVersion string `json:"program_version"`
	Complete       bool   `json:"complete"`
	// ID is set once the run is complete. By it, a study knows its source.
	ID string `json:"id,omitempty"`
	// Folder is where the run was when this was saved, so that inputs which have moved along with it are found.
	Folder string `json:"folder,omitempty"`
	// Command names the kind of job.
	Command string         `json:"command"`
	Config  configs.Config `json:"config"`
	// ConfigChecksum shows whether the config was edited after rows were written under it.
	ConfigChecksum   string `json:"config_checksum"`
	OwnershipVersion int    `json:"ownership_version"`
	// OwnershipSeed is set when a study read another run. It is the seed that the counted games were judged with.
	OwnershipSeed     *int64    `json:"ownership_seed,omitempty"`
	OwnershipFrom     string    `json:"ownership_from,omitempty"`
	MoreOwnershipFrom []string  `json:"more_ownership_from,omitempty"`
	Engines           []Engine  `json:"engines,omitempty"`
	Inputs            Inputs    `json:"inputs"`
	Selection         Selection `json:"selection,omitzero"`
	Shards            []Shard   `json:"shards"`
	// AllowDamaged says that the job may take what can be read of a damaged archive.
	AllowDamaged bool `json:"allow_damaged,omitempty"`
	// Redo lists the shards that an earlier release had done when the run was started again.
	Redo []int `json:"redo,omitempty"`
	// SourceRun is set in place of Shards when a study read another run's tables.
	SourceRun string    `json:"source_run,omitempty"`
	Finished  time.Time `json:"finished,omitzero"`
	Counts    Counts    `json:"counts"`
	// AnswerKey names the key that holds a study's answer. AnswerChecksum covers that and Counts, once the run is complete.
	AnswerKey      string `json:"answer_key,omitempty"`
	AnswerChecksum string `json:"answer_checksum,omitempty"`
	// Parts has the bytes of each part, and Checksums its CRC-32C. They are set once the run is complete.
	Parts     ByPart `json:"parts,omitempty"`
	Checksums ByPart `json:"checksums,omitempty"`

	// IncludedResigned says that an earlier release was asked to judge resigned games on their settled points.
	IncludedResigned bool `json:"-"`
	// keys has every key of the file as it was read, and a study's answer once that is set.
	keys map[string]json.RawMessage
}

// Selection is what the files of games and groups, and the sample, came to when the run was planned.
type Selection struct {
	// Listed is the number of fingerprints in filter.games. ListDigest covers them, and GroupsDigest a file of groups.
	Listed       int    `json:"listed,omitempty"`
	ListDigest   string `json:"list_digest,omitempty"`
	GroupsDigest string `json:"groups_digest,omitempty"`
	// GameIDs is the sample, sorted.
	GameIDs []int64 `json:"game_ids,omitempty"`
	// Fingerprints is the list itself, in formats 1 and 2. Now the folder keeps a copy of it.
	Fingerprints []string `json:"fingerprints,omitempty"`
}

// Engine is another program that gave ownership or served as a model.
type Engine struct {
	// Role is "ownership" or "model", and Name "katago", "gtp" or that of the model.
	Role string `json:"role"`
	Name string `json:"name"`
	// Version is as the engine reports it. It is empty if the job never had to start the engine.
	Version       string `json:"version,omitempty"`
	NetworkSHA256 string `json:"network_sha256,omitempty"`
}

// The roles of an Engine.
const (
	ForOwnership = "ownership"
	AsModel      = "model"
)

// Judge is the engine that gave ownership, or nil.
func (m *Manifest) Judge() *Engine {
	i := slices.IndexFunc(m.Engines, func(e Engine) bool { return e.Role == ForOwnership })
	if i < 0 {
		return nil
	}
	return &m.Engines[i]
}

// NoteVersion adds a version, of which the machines of a cluster may have several.
func (e *Engine) NoteVersion(version string) {
	if e != nil && version != "" && !slices.Contains(strings.Split(e.Version, "; "), version) {
		e.Version = strings.TrimPrefix(e.Version+"; "+version, "; ")
	}
}

// SetAnswer stores a study's answer under a key of the manifest, such as "tuning".
func (m *Manifest) SetAnswer(key string, answer any) error {
	text, err := json.Marshal(answer)
	m.AnswerKey, m.keys = key, map[string]json.RawMessage{key: text}
	return err
}

// Answer is nil if the manifest has no such key, as after a study that read no game.
func (m *Manifest) Answer(key string) json.RawMessage { return m.keys[key] }

// Shard is the pieces of the inputs from FirstPiece up to the next shard's.
type Shard struct {
	// FirstFile is the number of the record file that FirstPiece is, or is a piece of.
	FirstFile  int64 `json:"first_file"`
	FirstPiece int64 `json:"first_piece"`
	Place
	// Bytes is its share of the inputs on disk.
	Bytes int64 `json:"bytes"`
}

var errForeignManifest = errors.New("its manifest.json is not Seiryoku's, or is damaged")

// readManifest does not check the config, which may name a family that this program lacks.
func readManifest(dir string) (Manifest, error) {
	text, err := os.ReadFile(filepath.Join(dir, ManifestFile))
	if err != nil {
		return Manifest{}, err
	}
	var head struct {
		Program       string          `json:"program"`
		FormatVersion int             `json:"format_version"`
		Config        json.RawMessage `json:"config"`
	}
	if json.Unmarshal(text, &head) != nil || head.Program != program {
		return Manifest{}, errForeignManifest
	}
	m := Manifest{Config: configs.Default()}
	if head.FormatVersion > Version {
		return m, fmt.Errorf("it has format version %d, and this program reads up to %d: upgrade Seiryoku",
			head.FormatVersion, Version)
	}
	if err := errors.Join(json.Unmarshal(text, &m), json.Unmarshal(text, &m.keys)); err != nil {
		return m, fmt.Errorf("its manifest.json is damaged: %w", err)
	}
	if m.ConfigChecksum != checksum(head.Config) {
		return m, errors.New("the config in its manifest.json was changed after the run was planned")
	}
	if m.Complete && m.FormatVersion >= 4 && m.AnswerChecksum != m.answerChecksum(m.keys["counts"]) {
		return m, errors.New("the answer or the counts in its manifest.json were changed after the run was complete. " + remedy)
	}
	if in := m.Inputs; len(in.Paths) != len(in.Locations) || in.Runs != nil && len(in.Runs) != len(in.Paths) {
		return m, errors.New("its manifest.json is damaged: the lists under inputs differ in length")
	}
	m.upgrade()
	m.follow(dir)
	return m, nil
}

func (m *Manifest) answerChecksum(counts json.RawMessage) string {
	return checksum(toJSON([]json.RawMessage{counts, m.keys[m.AnswerKey]}))
}

// checksum ignores layout, key order and the spelling of numbers.
func checksum(text []byte) string {
	var value any
	if json.Unmarshal(text, &value) != nil {
		return ""
	}
	canonical, _ := json.Marshal(value) // What was decoded can be encoded.
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8])
}

func (f *Folder) saveManifest() error {
	m := &f.Manifest
	config, err := json.Marshal(m.Config)
	if err != nil {
		return err
	}
	m.Program, m.ConfigChecksum = program, checksum(config)
	m.Folder = realPath(f.Dir)
	if m.Complete {
		m.ID, m.AnswerChecksum = cmp.Or(m.ID, m.identity()), m.answerChecksum(toJSON(m.Counts))
	}
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if m.AnswerKey != "" {
		text = fmt.Appendf(text[:len(text)-1], ",%q:%s}", m.AnswerKey, m.keys[m.AnswerKey])
	}
	return f.writeManifest(text)
}

// saveNewPlaces changes only the paths in the manifest of a complete folder, which may be of an earlier format.
func (f *Folder) saveNewPlaces() error {
	m := &f.Manifest
	var inputs map[string]json.RawMessage
	if err := json.Unmarshal(m.keys["inputs"], &inputs); err != nil {
		return err
	}
	inputs["locations"] = toJSON(m.Inputs.Locations)
	m.keys["inputs"], m.keys["source_run"], m.keys["folder"] = toJSON(inputs), toJSON(m.SourceRun), toJSON(realPath(f.Dir))
	return f.writeManifest(toJSON(m.keys))
}

func (f *Folder) writeManifest(text json.RawMessage) error {
	text, err := json.MarshalIndent(text, "", "  ")
	if err != nil {
		return err
	}
	if err := f.makeDirs(f.path(stateDir)); err != nil {
		return err
	}
	return f.replace(f.path(ManifestFile), bytesOf(append(text, '\n')))
}

// toJSON is for the folder's own records, which hold nothing that JSON cannot.
func toJSON(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

// identity differs between complete runs that may hold other rows.
func (m *Manifest) identity() string {
	facts := []any{
		m.ConfigChecksum, m.OwnershipVersion, m.Inputs.Digest, m.Inputs.Runs, m.Selection, m.Counts, m.Checksums,
	}
	sum := sha256.Sum256(toJSON(facts))
	return hex.EncodeToString(sum[:16])
}

// Place is the file on disk, or the stored run, that holds a shard's first piece. See input.Place.
type Place struct {
	Source           int64 `json:"source"`
	SourceFirstFile  int64 `json:"source_first_file"`
	SourceFirstPiece int64 `json:"source_first_piece"`
}

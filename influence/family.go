package influence

import (
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Family is a kind of model, which a [Spec] picks by name.
type Family struct {
	Name string
	// Parameters are what a config may set, in the order in which they appear in a model's name.
	Parameters []Parameter
	// Keys names further parameters, which are those of the built-in families, such as "radius" or "edge".
	Keys []string
	// Fitted says that it learnt from the 19x19 games for which [FittedOn] is true, so comparisons leave them out.
	Fitted bool
	// UserFitted says that a model's numbers usually come from a fit to the user's own games,
	// so a comparison on all games warns that it may flatter the model.
	UserFitted bool
	// Output says what the values are. The default is [AsInfluence].
	Output Output
	// Cost decides how many positions a study takes by default.
	Cost Cost
	// New builds a model. Like the functions below, it is given a resolved Spec.
	New func(Spec) (Model, error)
	// Formula may be nil. See [Spec.Formula].
	Formula func(Spec) string
	// Reach gives a test of whether a stone has any effect at an offset. If it is nil,
	// a stone reaches as far as the parameter "radius", or else over the whole board.
	Reach func(Spec) func(dx, dy int) bool
}

// Cost is how much work the map of one position is.
type Cost int

const (
	// Afresh models compute every map from the whole position. It is the default.
	Afresh Cost = iota
	// Resummed models add up a table of weights over the stones, but a move changes what many stones add.
	Resummed
	// Incremental models change their sums by the stones that come and go, and nothing else.
	Incremental
	// Engine models ask another program, which searches or runs a network for each position.
	Engine
	// Remote models are [Batched] ones of the user's own, in another process.
	Remote
)

// Output is what a model's values mean. A map is positive for Black under any of them.
type Output string

// The outputs. All but the first state the chance P that Black owns a point, which a loss takes as it is.
const (
	// AsInfluence is any numbers. A loss fits a scale to them.
	AsInfluence Output = "influence"
	// AsProbability is P itself, for a Remote model only. Its maps hold 2P - 1.
	AsProbability Output = "probability"
	// AsOwnership is 2P - 1.
	AsOwnership Output = "ownership"
	// AsLogit is the log odds of P.
	AsLogit Output = "logit"
)

var registry = struct {
	sync.RWMutex
	families map[string]Family
}{families: map[string]Family{}}

// Register lets a Spec, and so a config, name a family. Call it from an init function, or before cli.Main.
// It panics if the family is incomplete, lists an unknown key or a senseless parameter, or its name is taken.
func Register(family Family) {
	if family.Name == "" || family.New == nil {
		panic("influence: a Family needs a Name and a New function")
	}
	if err := family.normalize(); err != nil {
		panic(fmt.Sprintf("influence: family %q %v", family.Name, err))
	}
	registry.Lock()
	defer registry.Unlock()
	if _, taken := registry.families[family.Name]; taken {
		panic(fmt.Sprintf("influence: family %q is registered twice", family.Name))
	}
	registry.families[family.Name] = family
}

// normalize adds the Keys to the Parameters, and checks them all.
func (f *Family) normalize() error {
	f.Parameters = slices.Clone(f.Parameters)
	for _, p := range builtInParameters {
		if _, declared := f.parameter(p.Name); !declared && slices.Contains(f.Keys, p.Name) {
			f.Parameters = append(f.Parameters, p)
		}
	}
	taken := f.keys()
	for _, key := range f.Keys {
		if !slices.Contains(taken, key) {
			return fmt.Errorf("lists the unknown key %q; declare a number of its own in Parameters", key)
		}
	}
	for i, p := range f.Parameters {
		if slices.Index(taken, p.Name) != i {
			return fmt.Errorf("declares %q twice", p.Name)
		}
		if err := p.checkDeclaration(); err != nil {
			return fmt.Errorf("has a senseless parameter: %w", err)
		}
	}
	return nil
}

// keys lists all that a config may set on a model of the family.
func (f *Family) keys() (keys []string) {
	for _, p := range f.Parameters {
		keys = append(keys, p.Name)
	}
	return keys
}

func (f *Family) parameter(name string) (Parameter, bool) {
	i := slices.IndexFunc(f.Parameters, func(p Parameter) bool { return p.Name == name })
	if i < 0 {
		return Parameter{}, false
	}
	return f.Parameters[i], true
}

// findFamily gives a family that takes nothing if the name is unknown.
func findFamily(name string) (*Family, bool) {
	registry.RLock()
	defer registry.RUnlock()
	family, found := registry.families[name]
	return &family, found
}

func familyNames() []string {
	registry.RLock()
	defer registry.RUnlock()
	return slices.Sorted(maps.Keys(registry.families))
}

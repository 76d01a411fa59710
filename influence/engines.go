package influence

import "fmt"

// The families "katago" and "gnugo" are other programs. A config says how to run them,
// so the commands build them, and New cannot.
func init() {
	for _, name := range []string{"katago", "gnugo"} {
		Register(Family{Name: name, engine: true, yields: true, New: func(Spec) (Model, error) {
			return nil, fmt.Errorf("%s is an engine, which serves `seiryoku compare` and `seiryoku show` only", name)
		}})
	}
}

// IsEngine reports whether the model is another program, which is too slow to ask after every move.
func (s Spec) IsEngine() bool { return s.family().engine }

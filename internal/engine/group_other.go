//go:build !unix

package engine

import (
	"os"
	"os/exec"
)

func leadGroup(*exec.Cmd) {}

func killGroup(leader *os.Process) { _ = leader.Kill() }

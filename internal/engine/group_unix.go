//go:build unix

package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// leadGroup gives the command a process group, so that an engine behind a wrapper script ends with it.
func leadGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killGroup must come before Wait, while the id cannot have passed to another process.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
	_ = leader.Kill()
}

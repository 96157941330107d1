// Stands first on a debug terminal's PATH as `terraform` and `tofu`. It tells the debug adapter about the command,
// takes the relay's address for it, and becomes the real program. It is Go because a shell drops variables such as
// TF_VAR_a-b, Node cannot exec, and everyone who debugs a provider has Go. Its other files give it other names.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

type session struct{ Network, String, Token string }

type answer struct{ Reattach, Program, Error string }

func main() {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(os.Args[0])), ".exe")
	if err := launch(name); err != nil {
		fmt.Fprintln(os.Stderr, "terradelve:", err)
		os.Exit(1)
	}
}

func launch(name string) error {
	leavePath()
	program := name
	if adapter := findSession(); adapter != nil {
		reply, err := report(adapter, name)
		if err != nil {
			return errors.New("the debug session of this terminal has ended. Use a new terminal, or unset TF_REATTACH_PROVIDERS")
		}
		if reply.Error != "" {
			return errors.New(reply.Error)
		}
		os.Setenv("TF_REATTACH_PROVIDERS", reply.Reattach)
		if reply.Program != "" {
			program = reply.Program
		}
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return fmt.Errorf("%s was not found. Install it, or give its path as \"cli\" in the launch configuration", program)
	}
	return become(path, append([]string{name}, os.Args[1:]...))
}

// Neither this program nor a version manager's shim after it may find a launcher again.
func leavePath() {
	var kept []string
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.Base(folder) != "terradelve-bin" {
			kept = append(kept, folder)
		}
	}
	os.Setenv("PATH", strings.Join(kept, string(os.PathListSeparator)))
}

// An acceptance test sets a value of its own, which names no session.
func findSession() *session {
	var entries map[string]struct{ Terradelve *session }
	json.Unmarshal([]byte(os.Getenv("TF_REATTACH_PROVIDERS")), &entries)
	for _, entry := range entries {
		if entry.Terradelve != nil {
			return entry.Terradelve
		}
	}
	return nil
}

func report(adapter *session, name string) (reply answer, err error) {
	connection, err := net.Dial(adapter.Network, adapter.String)
	if err != nil {
		return reply, err
	}
	defer connection.Close()
	folder, _ := syscall.Getwd()
	json.NewEncoder(connection).Encode(map[string]any{
		"token": adapter.Token, "name": name, "pid": os.Getpid(), "args": os.Args[1:], "env": os.Environ(), "cwd": folder,
	})
	err = json.NewDecoder(connection).Decode(&reply)
	return reply, err
}

func become(path string, args []string) error {
	if runtime.GOOS != "windows" {
		return syscall.Exec(path, args, os.Environ())
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // The console sends Ctrl-C to the child as well.
	child := exec.Command(path, args[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := child.Run(); child.ProcessState == nil {
		return err
	}
	os.Exit(child.ProcessState.ExitCode())
	return nil
}

//go:build linux || darwin

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"syscall"
)

type process struct {
	Pid  int      `json:"pid"`
	Args []string `json:"args"`
	Env  []string `json:"env"`
	Cwd  string   `json:"cwd"`
}

// Under this name the program describes the process at the other end of descriptor 3, which Node cannot ask for.
func init() {
	if filepath.Base(os.Args[0]) != "terradelve-peer" {
		return
	}
	const socket = 3
	syscall.SetNonblock(socket, true) // On macOS, Node makes a socket blocking when it lends it to a child.
	if peer, err := describePeer(socket); err == nil {
		json.NewEncoder(os.Stdout).Encode(peer)
	}
	os.Exit(0)
}

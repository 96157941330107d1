package main

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Under this name the program prints the process id at the other end of descriptor 3, which Node cannot ask for.
func init() {
	if filepath.Base(os.Args[0]) != "terradelve-peer" {
		return
	}
	if peer, err := syscall.GetsockoptUcred(3, syscall.SOL_SOCKET, syscall.SO_PEERCRED); err == nil {
		fmt.Print(peer.Pid)
	}
	os.Exit(0)
}

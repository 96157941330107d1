package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

func describePeer(socket int) (peer process, err error) {
	credentials, err := syscall.GetsockoptUcred(socket, syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	if err != nil {
		return peer, err
	}
	folder := fmt.Sprintf("/proc/%d/", credentials.Pid)
	list := func(name string) []string {
		data, _ := os.ReadFile(folder + name)
		return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00")
	}
	cwd, err := os.Readlink(folder + "cwd")
	return process{int(credentials.Pid), list("cmdline")[1:], list("environ"), cwd}, err
}

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

// Under this name the program becomes its arguments, scheduled as a batch job, which pre-empts nobody. Delve
// otherwise often looks for its new child before that has finished its exec, and then sleeps for 200 ms.
func init() {
	if filepath.Base(os.Args[0]) != "terradelve-batch" {
		return
	}
	const schedBatch = 3
	var priority int32
	syscall.RawSyscall(syscall.SYS_SCHED_SETSCHEDULER, 0, schedBatch, uintptr(unsafe.Pointer(&priority)))
	fmt.Fprintln(os.Stderr, syscall.Exec(os.Args[1], os.Args[1:], os.Environ()))
	os.Exit(1)
}

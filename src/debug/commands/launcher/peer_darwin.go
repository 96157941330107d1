package main

import (
	"encoding/binary"
	"strings"
	"syscall"
	"unsafe"
)

// From XNU's sys/un.h, sys/sysctl.h and sys/proc_info.h.
const (
	solLocal, localPeerPid               = 0, 2
	ctlKern, kernProcArgs2               = 1, 49
	callPidInfo, pidVnodePathInfo        = 2, 9
	vnodePathInfoSize, currentPathOffset = 2352, 152
)

func describePeer(socket int) (peer process, err error) {
	if peer.Pid, err = syscall.GetsockoptInt(socket, solLocal, localPeerPid); err != nil {
		return peer, err
	}
	if peer.Cwd, err = folderOf(peer.Pid); err != nil {
		return peer, err
	}
	peer.Args, peer.Env, err = argumentsOf(peer.Pid)
	return peer, err
}

func folderOf(pid int) (string, error) {
	var info [vnodePathInfoSize]byte
	_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPidInfo, uintptr(pid), pidVnodePathInfo, 0,
		uintptr(unsafe.Pointer(&info)), vnodePathInfoSize)
	if errno != 0 {
		return "", errno
	}
	folder, _, _ := strings.Cut(string(info[currentPathOffset:]), "\x00")
	return folder, nil
}

// The kernel gives the number of arguments, the program's path with padding, the arguments, and the environment.
func argumentsOf(pid int) (args, env []string, err error) {
	limit, err := syscall.SysctlUint32("kern.argmax")
	if err != nil {
		return nil, nil, err
	}
	name, data, size := [3]int32{ctlKern, kernProcArgs2, int32(pid)}, make([]byte, limit), uintptr(limit)
	_, _, errno := syscall.Syscall6(syscall.SYS___SYSCTL, uintptr(unsafe.Pointer(&name)), uintptr(len(name)),
		uintptr(unsafe.Pointer(&data[0])), uintptr(unsafe.Pointer(&size)), 0, 0)
	if errno != 0 {
		return nil, nil, errno
	}
	count := binary.LittleEndian.Uint32(data)
	_, rest, _ := strings.Cut(string(data[4:size]), "\x00")
	fields := strings.SplitN(strings.TrimLeft(rest, "\x00"), "\x00", int(count)+1)
	variables, _, _ := strings.Cut(fields[count], "\x00\x00")
	return fields[1:count], strings.Split(variables, "\x00"), nil
}

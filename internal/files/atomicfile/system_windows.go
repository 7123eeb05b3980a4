package atomicfile

import (
	"os"
	"syscall"
	"time"
	"unsafe"
)

// inherit is false if the old file has hard links. Its access rules are kept by replace.
func inherit(_, old *os.File) bool {
	var info syscall.ByHandleFileInformation
	err := syscall.GetFileInformationByHandle(syscall.Handle(old.Fd()), &info)
	return err == nil && info.NumberOfLinks <= 1
}

// replace tries for two seconds, because virus scanners and indexers hold new files open for a moment.
func replace(temp, target string) error {
	var err error
	for range 20 {
		if replaceFile(temp, target) {
			return nil
		}
		if err = os.Rename(temp, target); err == nil {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

// replaceFile keeps the target's access rules and attributes, which a rename would not. It fails if there is no target.
func replaceFile(temp, target string) bool {
	const ignoreMergeErrors = 0x2
	replacement, tempErr := syscall.UTF16PtrFromString(temp)
	replaced, targetErr := syscall.UTF16PtrFromString(target)
	if tempErr != nil || targetErr != nil {
		return false
	}
	procedure := syscall.NewLazyDLL("kernel32.dll").NewProc("ReplaceFileW")
	done, _, _ := procedure.Call(uintptr(unsafe.Pointer(replaced)), uintptr(unsafe.Pointer(replacement)), 0, ignoreMergeErrors, 0, 0)
	return done != 0
}

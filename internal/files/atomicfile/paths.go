package atomicfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	if isSameFile(a, b) {
		return true
	}
	a, b = followLinks(a), followLinks(b)
	nameA, nameB := filepath.Base(a), filepath.Base(b)
	foldsCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	sameName := nameA == nameB || (foldsCase && strings.EqualFold(nameA, nameB))
	return sameName && isSameFile(filepath.Dir(a), filepath.Dir(b))
}

// IsInside reports whether a write to the path, which need not exist yet, would stay under the folder.
func IsInside(dir, path string) bool {
	relative, err := filepath.Rel(Resolved(dir), Resolved(path))
	return err == nil && filepath.IsLocal(relative)
}

// Resolved is the same for every spelling of a path: absolute, and with no symlink in the part that exists.
func Resolved(path string) string {
	path, _ = filepath.Abs(followLinks(path))
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if _, err := os.Lstat(path); err == nil || parent == path {
		return path
	}
	return filepath.Join(Resolved(parent), filepath.Base(path))
}

func isSameFile(a, b string) bool {
	infoA, _ := os.Stat(a)
	infoB, _ := os.Stat(b)
	return os.SameFile(infoA, infoB)
}

// beside names a hidden file next to the target. Every run gives it the same name, and so clears what a killed one left.
func beside(target, purpose string) string {
	name := filepath.Base(target)
	if len(name) > 200 {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return filepath.Join(filepath.Dir(target), "."+name+".relnotes-"+purpose)
}

// followLinks also follows a link whose target does not exist yet. It stops at a descriptor such as /dev/fd/3.
func followLinks(path string) string {
	for range 40 {
		// Split, unlike Dir and Join, leaves "link/.." for the system to resolve.
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = strings.TrimSuffix(resolved, string(filepath.Separator)) + string(filepath.Separator)
			path = filepath.Join(dir, name)
		}
		link, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			break
		}
		if !filepath.IsAbs(link) {
			link = dir + link
		}
		path = link
	}
	return path
}

func isDescriptor(path string) bool {
	dir := filepath.Dir(path)
	return dir == "/dev/fd" || (strings.HasPrefix(dir, "/proc/") && filepath.Base(dir) == "fd")
}

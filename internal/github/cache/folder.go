package cache

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/files/atomicfile"
)

const (
	// The format is part of the folder's name. Change it whenever a stored type changes.
	format    = 9
	indexName = "index"
	// A file that the index does not name may belong to a run that is still going.
	strayLifetime = time.Hour
)

// A folder has the files of one repository's cache. Each is a gob, followed by its checksum.
type folder struct {
	// path is empty for a cache that is never saved.
	path string
	// openedAt is by GitHub's clock.
	openedAt time.Time
	// own are the files that this run wrote, or found in the index.
	own map[string]bool
	// buffer holds the file that is being read.
	buffer bytes.Buffer
}

// DefaultDir is empty if the user has no cache folder.
func DefaultDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "relnotes")
}

func pathOf(dir, host, repo string) string {
	key := sha256.Sum256([]byte(strings.ToLower(host + "/" + repo)))
	return filepath.Join(dir, fmt.Sprintf("%x.v%d", key[:16], format))
}

func (f *folder) hasExpired(at time.Time) bool { return f.openedAt.Sub(at).Abs() > lifetime }

func (f *folder) read(name string, value any) error {
	file, err := os.Open(filepath.Join(f.path, name))
	if err != nil {
		return err
	}
	f.buffer.Reset()
	_, err = f.buffer.ReadFrom(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	data := f.buffer.Bytes()
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("wrong checksum")
	}
	return gob.NewDecoder(bytes.NewReader(data[:end])).Decode(value)
}

func encode(w io.Writer, value any) error {
	sum := crc32.NewIEEE()
	if err := gob.NewEncoder(io.MultiWriter(w, sum)).Encode(value); err != nil {
		return err
	}
	return binary.Write(w, binary.BigEndian, sum.Sum32())
}

// add writes a value to a file with a new name.
func (f *folder) add(value any) (name string, err error) {
	name = rand.Text()
	file, err := os.OpenFile(filepath.Join(f.path, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	f.own[name] = true
	return name, errors.Join(encode(file, value), file.Close())
}

// readIndex gives an empty index in place of one that is missing or damaged.
func (f *folder) readIndex() index {
	saved := newIndex()
	if f.read(indexName, &saved) != nil {
		saved = newIndex()
	}
	f.own = saved.fileNames()
	return saved
}

// writeIndex makes the files that the index names the cache, in one step, and then removes the others.
func (f *folder) writeIndex(saved index) error {
	write := func(w io.Writer) error { return encode(w, saved) }
	// An interrupted run saves too.
	if err := atomicfile.Write(context.Background(), filepath.Join(f.path, indexName), 0o600, write); err != nil {
		return err
	}
	inUse := saved.fileNames()
	files, err := os.ReadDir(f.path)
	for _, file := range files {
		name := file.Name()
		if name != indexName && !inUse[name] && (f.own[name] || isAbandoned(file)) {
			_ = os.Remove(filepath.Join(f.path, name)) // a later run tries again
		}
	}
	return err
}

func isAbandoned(file os.DirEntry) bool {
	info, err := file.Info()
	return err == nil && time.Since(info.ModTime()) > strayLifetime
}

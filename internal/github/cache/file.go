package cache

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/relnotes/relnotes/internal/files/atomicfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
)

const (
	// The format is part of the file's name. Change it whenever contents changes.
	format           = 8
	checkpointPeriod = 2 * time.Second
	sizeLimit        = 1 << 30
)

// A file is replaced whole, and each version is consistent in itself, so the last of two runs may win.
// It holds the IDs of the labels, then contents without Pulls, then each Pull, then a checksum.
type file struct {
	path              string
	openedAt, savedAt time.Time
	saveTook          time.Duration
}

// DefaultDir is empty if the user has no cache folder.
func DefaultDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "relnotes")
}

// Open loads the repository's cache. One that is missing or damaged opens empty.
func Open(dir, host, repo string, now time.Time) *Cache {
	f := file{path: pathOf(dir, host, repo), openedAt: now, savedAt: time.Now()}
	c := New()
	if c.data.read(f.path) != nil {
		c = New()
	}
	c.file = f
	c.data.expire(now)
	return c
}

func pathOf(dir, host, repo string) string {
	key := sha256.Sum256([]byte(strings.ToLower(host + "/" + repo)))
	return filepath.Join(dir, fmt.Sprintf("%x.v%d", key[:16], format))
}

// PeekLabelIDs reads what LabelIDs will most likely give, without opening the cache or checking it.
func PeekLabelIDs(dir, host, repo string) []string {
	f, err := os.Open(pathOf(dir, host, repo))
	if err != nil {
		return nil
	}
	defer f.Close()
	var ids []string
	if gob.NewDecoder(f).Decode(&ids) != nil {
		return nil
	}
	return ids
}

// Checkpoint saves now and then, so that even a killed run leaves something to resume from.
func (c *Cache) Checkpoint() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.file.savedAt) > max(checkpointPeriod, 10*c.file.saveTook) {
		_ = c.save() // the last Save reports a failure
	}
}

// Save writes the cache where Open looked for it, readable by the user alone.
func (c *Cache) Save() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.save()
}

func (c *Cache) save() error {
	if c.file.path == "" {
		return nil
	}
	started := time.Now()
	defer func() {
		c.file.savedAt = time.Now()
		c.file.saveTook = time.Since(started)
	}()
	if err := os.MkdirAll(filepath.Dir(c.file.path), 0o700); err != nil {
		return err
	}
	// An interrupted run saves too.
	return atomicfile.Write(context.Background(), c.file.path, 0o600, c.data.write)
}

func (c *contents) write(w io.Writer) error {
	sum := crc32.NewIEEE()
	encoder := gob.NewEncoder(io.MultiWriter(w, sum))
	if err := encoder.Encode(c.labelIDs()); err != nil {
		return err
	}
	head := *c
	head.Pulls = nil
	if err := encoder.Encode(head); err != nil {
		return err
	}
	// One value each keeps gob from buffering every description at once.
	for _, number := range slices.Sorted(maps.Keys(c.Pulls)) {
		if err := encoder.Encode(c.Pulls[number]); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.BigEndian, sum.Sum32())
}

func (c *contents) read(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	size, err := verify(f)
	if err != nil {
		return err
	}
	decoder := gob.NewDecoder(bufio.NewReader(io.NewSectionReader(f, 0, size)))
	if err := decoder.Decode(new([]string)); err != nil {
		return err
	}
	if err := decoder.Decode(c); err != nil {
		return err
	}
	for {
		var p Pull
		if err := decoder.Decode(&p); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		c.Pulls[pullref.Number(p.Number)] = p
	}
}

// verify checks the sum at the file's end, and returns the size of what it covers.
func verify(f *os.File) (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	if info.Size() > sizeLimit {
		return 0, errors.New("too large")
	}
	size, sum := max(0, info.Size()-crc32.Size), crc32.NewIEEE()
	if _, err := io.CopyN(sum, f, size); err != nil {
		return 0, err
	}
	var want uint32
	if err := binary.Read(f, binary.BigEndian, &want); err != nil || want != sum.Sum32() {
		return 0, errors.New("wrong checksum")
	}
	return size, nil
}

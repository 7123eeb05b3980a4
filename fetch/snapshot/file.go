package snapshot

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/files/textfile"
)

const sizeLimit = 1 << 30

var errTooLarge = errors.New("the snapshot is larger than the limit of 1 GB unpacked")

// ReadFile loads a snapshot file, gzipped or not.
func ReadFile(path string) (*Snapshot, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, textfile.Unreadable(path, err)
	}
	defer f.Close()
	// Measuring first keeps an oversized file out of memory. A pipe cannot be read twice.
	if info, statErr := f.Stat(); statErr == nil && info.Mode().IsRegular() {
		err = measure(io.NewSectionReader(f, 0, info.Size()))
	}
	var s *Snapshot
	if err == nil {
		s, err = Read(f)
	}
	if err != nil {
		return nil, failure.Input("%s: %w", path, err)
	}
	return s, nil
}

func measure(file *io.SectionReader) error {
	if file.Size() > sizeLimit {
		return errTooLarge
	}
	r, err := unpack(file)
	if err == nil {
		_, err = io.Copy(io.Discard, r)
	}
	return damaged(err)
}

// Read loads a snapshot, gzipped or not, and checks that it is whole.
func Read(r io.Reader) (*Snapshot, error) {
	r, err := unpack(r)
	if err != nil {
		return nil, damaged(err)
	}
	var s Snapshot
	decoder := json.NewDecoder(textfile.UTF8(r))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&s) // it carries on past an unknown field, so a newer file still shows its version
	if s.Version > Version {
		return nil, failure.WithHint(
			failure.Input("the snapshot has format version %d, newer than the %d that this relnotes reads", s.Version, Version),
			"upgrade relnotes, or fetch the range again with this one")
	}
	if err != nil {
		return nil, damaged(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, damaged(errors.Join(errors.New("something follows its end"), err))
	}
	if err := s.validate(); err != nil {
		return nil, damaged(err)
	}
	return &s, nil
}

func damaged(err error) error {
	switch {
	case err == nil, errors.Is(err, errTooLarge):
		return err
	case errors.Is(err, io.EOF):
		err = errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("it is cut short")
	}
	return failure.WithHint(failure.Input("not a snapshot, or a damaged one: %w", err),
		`save a new one with "relnotes fetch FROM..TO --output FILE"`)
}

func unpack(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return &limitedReader{r: buffered}, nil
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, fmt.Errorf("unzipping it: %w", err)
	}
	return &limitedReader{r: unzipped}, nil
}

type limitedReader struct {
	r    io.Reader
	read int
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	l.read += n
	if l.read > sizeLimit {
		return n, errTooLarge
	}
	return n, err
}

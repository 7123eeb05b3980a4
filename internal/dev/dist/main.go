// Command dist builds the release archives: go run ./internal/dev/dist VERSION [OS/ARCH...]
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/relnotes/relnotes/internal/cli"
	"github.com/relnotes/relnotes/internal/cli/dropin"
)

const (
	folder    = "dist"
	sizeLimit = 25_000_000
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage, from the module's folder: go run ./internal/dev/dist VERSION [OS/ARCH...]")
		os.Exit(2)
	}
	targets := os.Args[2:]
	if len(targets) == 0 {
		targets = strings.Fields("linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64")
	}
	if err := run(os.Args[1], targets); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(version string, targets []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, err := buildArchive(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

func buildArchive(version, target string) (name string, err error) {
	system, arch, _ := strings.Cut(target, "/")
	stage, err := os.MkdirTemp("", "relnotes-dist-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("relnotes-%s-%s-%s", version, system, arch)
	dir := filepath.Join(stage, name)
	if err := errors.Join(compile(dir, version, system, arch), addManuals(dir, version)); err != nil {
		return "", err
	}
	pack := packTar
	extension := ".tar.gz"
	if system == "windows" {
		pack = packZip
		extension = ".zip"
	}
	out, err := os.Create(filepath.Join(folder, name+extension))
	if err != nil {
		return "", err
	}
	return name + extension, errors.Join(pack(out, os.DirFS(stage)), out.Close())
}

func compile(dir, version, system, arch string) error {
	build := exec.Command("go", "build", "-trimpath", "-o", dir+string(filepath.Separator),
		"-ldflags", "-s -w -X github.com/relnotes/relnotes/internal/cli/process.version="+version, "./cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	binaries, _ := filepath.Glob(filepath.Join(dir, "rel*"))
	for _, binary := range binaries {
		if info, err := os.Stat(binary); err == nil && info.Size() > sizeLimit {
			return fmt.Errorf("%s has grown to %d bytes, past 25 MB", filepath.Base(binary), info.Size())
		}
	}
	return nil
}

func addManuals(dir, version string) error {
	man := filepath.Join(dir, "man")
	completions := filepath.Join(dir, "completions")
	faults := []error{os.MkdirAll(man, 0o777), os.MkdirAll(completions, 0o777), copyManual(os.DirFS("."), dir)}
	for _, cmd := range []*cobra.Command{cli.Command(), dropin.Command()} {
		base := filepath.Join(completions, cmd.Name())
		cmd.DisableAutoGenTag = true
		faults = append(faults, doc.GenManTree(cmd, &doc.GenManHeader{Source: "relnotes " + version}, man),
			cmd.GenBashCompletionFileV2(base+".bash", true), cmd.GenZshCompletionFile(base+".zsh"),
			cmd.GenFishCompletionFile(base+".fish", true), cmd.GenPowerShellCompletionFileWithDesc(base+".ps1"))
	}
	return errors.Join(faults...)
}

func packTar(out io.Writer, files fs.FS) error {
	zipped := gzip.NewWriter(out)
	archive := tar.NewWriter(zipped)
	return errors.Join(archive.AddFS(files), archive.Close(), zipped.Close())
}

func packZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}

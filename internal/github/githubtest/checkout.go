package githubtest

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// WriteCheckout makes dir look like a fresh clone, with the same SHAs: the
// default branch checked out, every branch under origin/, and every tag.
// Calling it again brings the clone up to date.
func (r *Repo) WriteCheckout(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	pack, refs := r.export()
	for _, step := range []struct {
		stdin string
		args  []string
	}{
		{"", []string{"init", "--quiet", "--template=", "--initial-branch=" + DefaultBranch}},
		{"", []string{"config", "remote.origin.url", webURL + "/" + r.name + ".git"}},
		{"", []string{"config", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"}},
		{pack, []string{"index-pack", "--stdin"}},
		{refs, []string{"update-ref", "--stdin"}},
		{"", []string{"symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/" + DefaultBranch}},
		{"", []string{"reset", "--quiet", "--hard"}},
	} {
		if _, err := git(dir, step.stdin, step.args...); err != nil {
			return err
		}
	}
	return nil
}

// git runs git in dir, shielded from the caller's settings and repository.
func git(dir, stdin string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(kv string) bool { return strings.HasPrefix(kv, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, out)
	}
	return string(out), nil
}

// export returns a packfile and the input of git update-ref.
func (r *Repo) export() (pack, refs string) {
	defer r.lock()()
	var tips []*commit
	var updates strings.Builder
	fmt.Fprintf(&updates, "update refs/heads/%s %s\n", DefaultBranch, r.branches[DefaultBranch].sha)
	for name, c := range r.branches {
		tips = append(tips, c)
		fmt.Fprintf(&updates, "update refs/remotes/origin/%s %s\n", name, c.sha)
	}
	for name, t := range r.tags {
		tips = append(tips, t.target)
		fmt.Fprintf(&updates, "update refs/tags/%s %s\n", name, t.sha)
	}
	// A clone lacks unreachable commits, such as those of a squashed head.
	objects := slices.DeleteFunc(slices.Collect(maps.Values(r.objects)), func(o gitObject) bool { return o.kind == "commit" })
	for _, c := range log(tips...) {
		objects = append(objects, r.objects[c.sha])
	}
	return packfile(objects), updates.String()
}

// packfile encodes objects as gitformat-pack(5) describes. Writes to a
// bytes.Buffer cannot fail.
func packfile(objects []gitObject) string {
	kinds := map[string]byte{"commit": 1, "tree": 2, "blob": 3, "tag": 4}
	b := bytes.NewBuffer(binary.BigEndian.AppendUint32([]byte("PACK\x00\x00\x00\x02"), uint32(len(objects))))
	z, _ := zlib.NewWriterLevel(b, zlib.NoCompression)
	for _, o := range objects {
		header := []byte{kinds[o.kind]<<4 | byte(len(o.data)&15)}
		if rest := len(o.data) >> 4; rest > 0 {
			header[0] |= 0x80
			header = binary.AppendUvarint(header, uint64(rest))
		}
		b.Write(header)
		z.Reset(b)
		_, _ = z.Write([]byte(o.data))
		_ = z.Close()
	}
	sum := sha1.Sum(b.Bytes())
	b.Write(sum[:])
	return b.String()
}

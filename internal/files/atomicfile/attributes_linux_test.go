package atomicfile

import (
	"bytes"
	"os"
	"testing"

	"github.com/pkg/xattr"
)

const accessList = "system.posix_acl_access"

// sharedWithOneUser is an access list as Linux stores it: the owner and user 12345 may read and write, and nobody else.
var sharedWithOneUser = []byte{
	2, 0, 0, 0,
	0x01, 0, 6, 0, 0xff, 0xff, 0xff, 0xff,
	0x02, 0, 6, 0, 0x39, 0x30, 0, 0,
	0x04, 0, 0, 0, 0xff, 0xff, 0xff, 0xff,
	0x10, 0, 6, 0, 0xff, 0xff, 0xff, 0xff,
	0x20, 0, 0, 0, 0xff, 0xff, 0xff, 0xff,
}

func setOrSkip(t *testing.T, file, name string, value []byte) {
	t.Helper()
	if err := xattr.Set(file, name, value); err != nil {
		t.Skipf("this file system cannot keep %s: %v", name, err)
	}
}

func TestExtendedAttributesStay(t *testing.T) {
	for name, value := range map[string][]byte{"user.origin": []byte("wiki"), accessList: sharedWithOneUser} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			must(t, os.WriteFile("a", []byte("old"), 0o600))
			setOrSkip(t, "a", name, value)
			must(t, Write(t.Context(), "a", 0o666, Bytes([]byte("new"))))
			wantFolder(t, "a=new")
			if got, err := xattr.Get("a", name); !bytes.Equal(got, value) {
				t.Errorf("got %v and %v", got, err)
			}
		})
	}
}

func TestAFileDoesNotGainItsFoldersAccessList(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o640))
	setOrSkip(t, ".", "system.posix_acl_default", sharedWithOneUser)
	must(t, Write(t.Context(), "a", 0o666, Bytes([]byte("new"))))
	if got, err := xattr.Get("a", accessList); err == nil {
		t.Errorf("the file has the access list %v", got)
	}
}

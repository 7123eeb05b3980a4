package lint

import "testing"

func TestNearMiss(t *testing.T) {
	inUse := []string{"api-machinery", "apps", "bug", "cli", "cloud-provider", "feature", "node", "ui"}
	for name, want := range map[string]string{
		"bgu": "bug", "bugs": "bug", "bugfix": "bug", "feat": "feature", "apimachinery": "api-machinery", "api-mashinary": "api-machinery",
		"bug": "", "api": "", "ci": "", "ux": "", "docs": "", "auth": "", "cloud-provider-openstack": "",
	} {
		if got := nearMiss(name, inUse); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

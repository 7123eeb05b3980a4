package titles

import "testing"

func TestMakesRelease(t *testing.T) {
	for _, title := range []string{
		"Version Packages", "Version Packages (beta)", "[ci] release", "chore: version packages", "chore: release",
		"chore(main): release 2.0.0", "chore(main): release gear 2.0.0", "chore(release): gear@2.0.0 [skip ci]",
		"Prepare release 1.2.0", "Prepare for v1.2.0", "[release-1.2] 🚀 Release v1.2.1-rc.0", "[Release] v1.2.0",
		"release: cut v1.2.0 (#12)", "Release/v1.2.0", "Cut 1.2.0 release.", "Releasing 1.2.0", "v1.2.0",
		"Bump version from 1.1.0 to 1.2.0", "Update CHANGELOG.md for 1.2.0",
	} {
		if !MakesRelease(title) {
			t.Errorf("%q only makes a release", title)
		}
	}
	for _, title := range []string{
		"Release the lock sooner", "fix: release", "feat!: release 2.0.0", "⚠️ Release 2.0.0", "Prepare for Go 1.22",
		"Update hinge to 1.2.0", "chore(deps): update to 1.2.0", "Release 1.2.0 and drop the dial", "Fix the version",
		"Release Python 3.12 wheels", "[hinge] Update to 1.2.0", "Update Helm release hinge to 1.2.0",
	} {
		if MakesRelease(title) {
			t.Errorf("%q is a change", title)
		}
	}
}

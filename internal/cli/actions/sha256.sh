# Names the program that prints SHA-256 checksums, which differs on macOS.
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)

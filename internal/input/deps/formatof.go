package deps

// FormatOf gives the name of a manifest's registry, and whether the file is a manifest.
func FormatOf(file string) (registry string, ok bool) {
	return formatOf(file).registry, IsManifest(file)
}

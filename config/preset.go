package config

import (
	"embed"
	"strings"

	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/internal/failure/suggest"
)

//go:embed presets
var presets embed.FS

// Presets lists the built-in configurations, the default first.
func Presets() []string {
	return []string{"kubernetes", "github", "conventional", "kubebuilder", "prometheus", "hashicorp", "gardener", "cilium"}
}

// PresetText is a preset as a configuration file.
func PresetText(name string) (string, error) {
	text, err := presets.ReadFile("presets/" + strings.ToLower(name) + ".yaml")
	if err != nil {
		return "", failure.WithHint(failure.Input("no preset is named %q%s", name, suggest.DidYouMean(name, Presets())),
			"the presets are %s", strings.Join(Presets(), ", "))
	}
	return string(text), nil
}

// presetAlone is the preset without the project's keys. It is empty if there is none.
func (c *Config) presetAlone() *Config {
	preset := &Config{}
	if text, err := PresetText(c.Preset); err == nil {
		_ = preset.overlay(c.Preset, text) // it was read without a fault when c was
	}
	return preset
}

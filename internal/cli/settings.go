package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/templates"
)

// applySettings fills the flags that were not given: from RELNOTES_* variables, then from the configuration file.
// Only the first two mark a flag as changed.
func (a *app) applySettings(cmd *cobra.Command) (err error) {
	flags := cmd.Flags()
	if err := a.applyVariables(flags); err != nil {
		return err
	}
	path := cmp.Or(flags.Lookup("config").Value.String(), config.Find("."))
	if readsRepository := flags.Lookup("repo") != nil; path == "" || !readsRepository {
		return nil
	}
	if a.config, err = config.Load(path); err != nil {
		return err
	}
	a.console.Debugf("using %s", path)
	for name, values := range a.configuredFlags(cmd.Name()) {
		flag := flags.Lookup(name)
		if flag == nil || flag.Changed || (name == "repo" && a.Getenv("GH_REPO") != "") {
			continue
		}
		for _, value := range values {
			if err := flag.Value.Set(value); err != nil {
				return failure.Input("%s: %s: %w", path, name, err)
			}
		}
	}
	return nil
}

func (a *app) applyVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := "RELNOTES_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := a.Getenv(variable)
		if flag.Changed || value == "" || err != nil {
			return
		}
		values := []string{value}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == '\n' })
		}
		for _, value := range values {
			if setErr := flags.Set(flag.Name, strings.TrimSpace(value)); setErr != nil {
				err = failure.Input("%s: %w", variable, setErr)
			}
		}
	})
	return err
}

// configuredFlags gives the values that the configuration holds for a command's flags.
func (a *app) configuredFlags(command string) map[string][]string {
	c, values := a.config, map[string][]string{}
	for field, value := range reflect.ValueOf(*c).Fields() {
		if name, option, _ := strings.Cut(field.Tag.Get("flag"), ","); name != "" {
			for _, text := range texts(value) {
				if option == "path" {
					text = a.configuredPath(text)
				}
				values[name] = append(values[name], text)
			}
		}
	}
	// These mean something else to each command.
	template := ""
	switch command {
	case "generate":
		template, values["format"], values["toc"] = c.Template, texts(reflect.ValueOf(c.Format)), texts(reflect.ValueOf(c.TOC))
	case "changelog":
		template, values["toc"] = c.Changelog.Template, texts(reflect.ValueOf(c.Changelog.TOC))
	case "publish":
		template, values["draft"] = c.Publish.Template, texts(reflect.ValueOf(c.Publish.Draft))
	}
	if template != "" && !slices.Contains(templates.Names(), strings.ToLower(template)) {
		template = a.configuredPath(template)
	}
	values["template"] = texts(reflect.ValueOf(template))
	return values
}

// texts writes a configured value as a command line would. One that was not given has none.
func texts(value reflect.Value) []string {
	if list, ok := reflect.TypeAssert[[]string](value); ok || value.IsZero() {
		return list
	}
	return []string{fmt.Sprint(reflect.Indirect(value))}
}

func (a *app) configuredPath(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(a.config.Dir, path)
}

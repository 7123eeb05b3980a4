package cli

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/internal/failure"
	"github.com/relnotes/relnotes/templates"
)

// applySettings fills the flags that were not given: from RELNOTES_* variables, then from the configuration file.
func (a *app) applySettings(cmd *cobra.Command, args []string) (err error) {
	flags := cmd.Flags()
	if err := a.applyVariables(flags, args); err != nil {
		return err
	}
	if readsRepository := flags.Lookup("repo") != nil; !readsRepository {
		return nil
	}
	path := flags.Lookup("config").Value.String()
	if path == "" {
		path = config.Find(".")
	}
	if path == "" {
		return nil
	}
	if a.config, err = config.Load(path); err != nil {
		return err
	}
	a.console.Debugf("using %s", path)
	for name, values := range a.configuredFlags(cmd.Name()) {
		flag := flags.Lookup(name)
		if flag == nil || a.origin(flag) > fromFile || (name == "repo" && a.Getenv("GH_REPO") != "") {
			continue
		}
		if err := set(flag, values); err != nil {
			return failure.Input("%s: %s: %w", path, name, err)
		}
	}
	return nil
}

// An origin ranks where a flag's value came from.
type origin int

const (
	fromFile origin = iota // or from nowhere
	fromVariable
	fromCommandLine
)

func (a *app) origin(flag *pflag.Flag) origin {
	switch {
	case flag.Changed:
		return fromCommandLine
	case a.Getenv(variableOf(flag)) != "":
		return fromVariable
	}
	return fromFile
}

func variableOf(flag *pflag.Flag) string {
	return "RELNOTES_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
}

func (a *app) applyVariables(flags *pflag.FlagSet, args []string) (err error) {
	hasRange := slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, "..") && !strings.Contains(arg, "../") })
	flags.VisitAll(func(flag *pflag.Flag) {
		if a.origin(flag) != fromVariable || (hasRange && slices.Contains([]string{"from", "to", "from-start"}, flag.Name)) {
			return
		}
		value := a.Getenv(variableOf(flag))
		values := []string{value}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = regexp.MustCompile(`\s*[,\n]\s*`).Split(strings.TrimSpace(value), -1)
		}
		if setErr := set(flag, values); setErr != nil {
			err = failure.Input("%s: invalid value %q: %w", variableOf(flag), value, setErr)
		}
	})
	return err
}

func set(flag *pflag.Flag, values []string) error {
	if list, repeats := flag.Value.(pflag.SliceValue); repeats {
		return list.Replace(values)
	}
	if len(values) == 0 {
		return nil
	}
	return flag.Value.Set(values[0])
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

package lint

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/files/yamlfile"
	"github.com/relnotes/relnotes/internal/input/mapfile"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/warning"
	"github.com/relnotes/relnotes/notes"
)

// AddMapProblems takes in the faults of a folder of maps.
func (r *Report) AddMapProblems(problems yamlfile.Problems) {
	for _, p := range problems {
		finding := Finding{Level: Error, Rule: warning.Map, Code: warning.Map, File: p.File, Line: p.Line, Message: p.Message}
		if p.IsWarning {
			finding.Level = Warning
		}
		r.add(finding)
	}
}

// AddMaps finds what is doubtful in valid maps, which are given by folder. The pull requests supply the labels.
// Notes that are added later are checked against these maps.
func (r *Report) AddMaps(folders [][]mapfile.Map, pulls []snapshot.PullRequest) {
	var findings []Finding
	known := knownNames(pulls, r.rules)
	for _, folder := range folders {
		findings = append(findings, conflicts(folder, r.rules)...)
		for _, m := range folder {
			r.mapsOf[int(m.PR)] = append(r.mapsOf[int(m.PR)], m)
			findings = append(findings, known.mistypedIn(m, r.rules)...)
		}
	}
	r.add(findings...)
}

func aboutMap(m mapfile.Map, code, message, fix string) Finding {
	return Finding{
		Level: Warning, Rule: code, Code: code, Message: message, Fix: fix,
		PullRequest: int(m.PR), File: m.File, Line: m.Line,
	}
}

// conflicts takes one folder, in which only the order of paths decides. A later folder is meant to override.
func conflicts(folder []mapfile.Map, rules *notes.Rules) []Finding {
	type field struct {
		subject, key string
	}
	type given struct{ value, where string }
	earlier := map[field]given{}
	var findings []Finding
	for _, m := range folder {
		values := fieldValues(m, rules)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			old, wasGiven := earlier[field{m.Subject(), key}]
			if wasGiven && old.value != values[key] {
				message := fmt.Sprintf("%s and %s give %s different values; the second wins", old.where, m.Where(), key)
				findings = append(findings, aboutMap(m, warning.MapConflict, message, "keep the field in one of them"))
			}
			earlier[field{m.Subject(), key}] = given{values[key], m.Where()}
		}
	}
	return findings
}

// fieldValues spells the fields that a later map would replace, so that those which mean the same are equal.
func fieldValues(m mapfile.Map, rules *notes.Rules) map[string]string {
	values := detailValues(m.Note, rules)
	for _, item := range m.Note.Wording() {
		values["text"] += fmt.Sprintf("%q %q\n", strings.Fields(item.Text), detailValues(item.Details(), rules))
	}
	for key, value := range m.Data {
		if !mapfile.IsCVEKey(key) { // notices add up
			values["datafields."+key] = fmt.Sprintf("%#v", value)
		}
	}
	return values
}

func detailValues(n mapfile.Note, rules *notes.Rules) map[string]string {
	values := map[string]string{}
	spell(values, "author", n.Author, strings.ToLower)
	spell(values, "kinds", n.Kinds, plainNames(rules.KindPrefix))
	spell(values, "sigs", n.SIGs, plainNames(rules.SIGPrefix))
	spell(values, "areas", n.Areas, plainNames(rules.AreaPrefix))
	spell(values, "feature", n.Feature, strconv.FormatBool)
	spell(values, "action_required", n.ActionRequired, strconv.FormatBool)
	spell(values, "do_not_publish", n.DoNotPublish, strconv.FormatBool)
	spell(values, "documentation", n.Documentation, func(links []mapfile.Link) string { return fmt.Sprintf("%q", links) })
	spell(values, "reverts", n.Reverts, sortedNumbers)
	spell(values, "backport_of", n.BackportOf, sortedNumbers)
	return values
}

func spell[T any](values map[string]string, key string, given *T, spelling func(T) string) {
	if given != nil {
		values[key] = spelling(*given)
	}
}

func plainNames(prefix string) func(mapfile.Names) string {
	return func(names mapfile.Names) string { return strings.Join(names.Plain(prefix), ",") }
}

func sortedNumbers(numbers []pullref.Number) string {
	return pullref.List(slices.Sorted(slices.Values(numbers)))
}

// wordingOverLabel finds a note that maps give against a label, unless one of them says that this is meant.
func wordingOverLabel(note notes.Note, own []mapfile.Map, rules *notes.Rules) []Finding {
	label := slices.IndexFunc(note.Labels, func(label string) bool { return containsFold(rules.NoneLabels, label) })
	isMeant := func(m mapfile.Map) bool { return m.Note.DoNotPublish != nil }
	if label < 0 || note.Index > 1 || slices.ContainsFunc(own, isMeant) {
		return nil
	}
	for _, m := range slices.Backward(own) {
		if len(m.Note.Wording()) > 0 {
			message := fmt.Sprintf("%s gives it a note, although it has the label %s", m.Where(), note.Labels[label])
			fix := "remove the text or the label, or give the map do_not_publish: false"
			return []Finding{aboutMap(m, warning.MapOverLabel, message, fix)}
		}
	}
	return nil
}

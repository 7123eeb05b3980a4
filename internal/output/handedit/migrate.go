package handedit

import (
	"regexp"
	"slices"
)

var (
	generatedHeading = regexp.MustCompile(`(?i)^[# ]*(?:changelog|downloads for|changes by|important security|urgent upgrade|` +
		`dependencies|contributors|security\s*$|cve-|ghsa-)`)
	placeholder = regexp.MustCompile(`^[_*](?:No user-facing changes|Nothing has changed)\.[_*]$`)
	// kindsLayoutHeading matches those that the plain layout leaves out. Each goes only if nothing stays under it.
	kindsLayoutHeading = regexp.MustCompile(`^#+ (?:Changelog(?: since \S+)?|Changes by Kind|Dependencies|Added|Changed|Removed)$`)
	onlyLetters        = regexp.MustCompile(`^\pL+$`)
	mention            = regexp.MustCompile(`@[\w-]+`)
	advisory           = regexp.MustCompile(`^[-*+# ]*\[?(?:CVE|GHSA)-`)
)

// migrate makes up the records that a text of format 1 or 2 would have had. Its marker only shows whether anything
// was edited. So in an edited text, whatever differs from the fresh one counts as a person's, and nothing as deleted.
func (m *merge) migrate(isEdited bool) {
	m.facts.attribute(m.stored, nil)
	bySum := map[string]*passage{}
	byKey := map[string]*passage{}
	for _, p := range m.fresh {
		bySum[p.sum] = p
		byKey[p.form()+p.source+" "+p.opening] = p
	}
	for _, p := range m.stored {
		r := &record{identity: p.identity, heading: headingRecord(p)}
		fresh := byKey[p.form()+p.source+" "+p.opening]
		switch {
		case bySum[p.sum] != nil:
			r.identity = bySum[p.sum].identity
			r.isMoved = isEdited && !p.isHeading() && p.source != "" && headingSum(p) != headingSum(bySum[p.sum])
		case p.part != "", placeholder.MatchString(p.text), m.isOutdatedNotice(p):
		case !isEdited:
			r.part = part(onlyIf(string(sectionPart), m.looksHandwritten(p, bySum)))
		case fresh != nil && p.source == "" && addsNoWords(p.text, fresh.text):
		case fresh != nil:
			r.identity = fresh.identity
		case p.source != "":
			r.sum = shortSum("")
		case p.isHeading() && (m.citesAny(p) || slices.ContainsFunc(p.children, m.isOutdatedNotice)):
		case kindsLayoutHeading.MatchString(p.text):
		default:
			r.identity, r.isOwn = identity{kind: p.kind, sum: p.sum}, true
		}
		r.stored, p.record = p, r
		m.records = append(m.records, r)
	}
}

func headingSum(p *passage) string {
	if p.heading == nil {
		return ""
	}
	return p.heading.sum
}

// isOutdatedNotice is true within a security notice that the release does not have, as after its change was hidden.
func (m *merge) isOutdatedNotice(p *passage) bool {
	if p == nil || !m.facts.usedMaps {
		return false
	}
	return (advisory.MatchString(p.text) && p.source == "") || m.isOutdatedNotice(p.heading)
}

// looksHandwritten is true in a section that no built-in template writes, and that cites nothing.
func (m *merge) looksHandwritten(p *passage, fresh map[string]*passage) bool {
	for p.heading != nil {
		p = p.heading
	}
	return p.isHeading() && fresh[p.sum] == nil && !generatedHeading.MatchString(p.text) && !m.citesAny(p)
}

func (m *merge) citesAny(p *passage) bool {
	return p.source != "" || slices.ContainsFunc(p.children, m.citesAny)
}

// addsNoWords is true if an old text differs from the fresh one only as generated ones do: in names, numbers and links.
func addsNoWords(old, fresh string) bool {
	known := append(words(fresh), "and")
	return !slices.ContainsFunc(words(mention.ReplaceAllString(old, "")), func(word string) bool {
		return onlyLetters.MatchString(word) && !slices.Contains(known, word)
	})
}

package lint

import "strings"

// A verb is written with its past tense where that is not made by rule.
const (
	// commonVerbs are the ones that give a warning. To add to them would fail notes that pass today.
	commonVerbs = `add allow avoid bump change correct create delete deprecate disable drop:dropped enable ensure expose
		extend fix graduate handle implement improve increase introduce make:made migrate move prevent promote reduce
		remove rename replace resolve restore revert stop:stopped switch update upgrade use`

	// plainVerbs seldom open a note as anything else.
	plainVerbs = `accept activate adapt adjust adopt align announce append apply assign attach augment automate backport
		begin:began bring:brought broaden calculate cancel centralize clarify collect combine compute configure
		consolidate convert customize decouple decrease deduplicate defer:deferred define demote deny detect determine
		disallow discard discontinue downgrade eliminate embed:embedded emit:emitted emphasize enforce enhance
		establish evaluate exclude expand explain extract forbid:forbade generalize generate give:gave harden hide:hid
		honor honour identify ignore include incorporate inform initialize inject integrate invalidate isolate keep:kept
		loosen lower maintain minimize mitigate modernize modify normalize notify omit:omitted optimise optimize
		parallelize perform permit:permitted persist populate preserve prioritize prohibit propagate protect provide
		publish raise re-add re-enable re-introduce reactivate rearrange rebuild:rebuilt recognize redact redesign
		reenable refactor refine refuse regenerate reimplement reinstate reintroduce reject relax relocate reorder
		reorganize repair require respect restrict restructure retain retire reuse revise reword rework rewrite:rewrote
		sanitize send:sent shorten simplify skip:skipped solve specify stabilize standardize streamline strengthen
		suppress synchronize teach:taught throw:threw tighten tolerate treat truncate tweak undo:undid unify
		unlock unpin:unpinned validate verify widen withdraw:withdrew`

	// ambiguousVerbs are nouns or adjectives as often, and count only before an article or a particle.
	ambiguousVerbs = `address attempt batch bind:bound block build:built bundle cache call cap:capped capture
		catch:caught check clean clear close compress copy count cover decode default delay display document
		encode escape export fail fetch fill filter finish flush force format:formatted forward free grant guard
		import install issue limit list load lock log:logged mark match merge mount open output:output override:overrode
		parse pass patch pick pin:pinned prefer:preferred print process prune pull push record recover refresh register
		release reload render report request restart retry return roll run:ran save scale separate serve set:set
		ship:shipped show sort speed:sped start store strip:stripped support surface swap:swapped sync
		take:took test track trigger trim:trimmed try tune turn wait warn watch wire wrap:wrapped write:wrote`
)

// A verbForm is a verb in the present tense.
type verbForm struct {
	base, past        string
	isCommon, isPlain bool
}

var presentForms, pastForms = conjugate()

func conjugate() (present map[string]verbForm, past map[string]bool) {
	present = map[string]verbForm{}
	past = map[string]bool{}
	for _, list := range []string{ambiguousVerbs, plainVerbs, commonVerbs} {
		for entry := range strings.FieldsSeq(list) {
			base, irregular, _ := strings.Cut(entry, ":")
			third, regular := regularForms(base)
			form := verbForm{base: base, past: regular, isCommon: list == commonVerbs, isPlain: list != ambiguousVerbs}
			if irregular != "" {
				form.past = irregular
			}
			present[base] = form
			present[third] = form
			past[form.past] = true
		}
	}
	return present, past
}

func regularForms(base string) (thirdPerson, past string) {
	stem, last := base[:len(base)-1], base[len(base)-1]
	switch {
	case last == 'e':
		return base + "s", base + "d"
	case last == 'y' && !strings.ContainsAny(stem[len(stem)-1:], "aeou"):
		return stem + "ies", stem + "ied"
	case strings.IndexByte("sxo", last) >= 0, strings.HasSuffix(base, "ch"), strings.HasSuffix(base, "sh"):
		return base + "es", base + "ed"
	}
	return base + "s", base + "ed"
}

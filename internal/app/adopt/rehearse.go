package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/notes"
)

// A Rehearsal drafts past releases with different settings, to find those that give the project's own entries.
type Rehearsal struct {
	Product Product
	Past    []Past
	// Options turn a configuration's text into what a run with it would follow.
	Options func(config string) (notes.Options, error)
}

// Run returns the plan with each setting that brought the drafts nearer, and a sentence that says how near.
func (r Rehearsal) Run(plan Plan) (Plan, string, error) {
	best, err := r.score(plan)
	if err != nil {
		return plan, "", err
	}
	if !r.isMostlyTraced() {
		return plan, r.report(best) + "; too few name a change of their release to choose settings by", nil
	}
	trials := r.trials(plan)
	const passes = 2 // a setting may pay only once a later one is made
	for range passes {
		for _, t := range trials {
			tried := plan
			tried.choices = t.apply(plan.choices)
			result, err := r.score(tried)
			if err != nil {
				return plan, "", err
			}
			if best.cost()-result.cost() >= t.leastGain {
				plan, best = tried, result
			}
		}
	}
	return plan, r.report(best), nil
}

func (r Rehearsal) score(plan Plan) (score, error) {
	var total score
	opts, err := r.Options(plan.Text())
	if err != nil {
		return total, err
	}
	if r.Product.isPackage() {
		opts.Filters.Paths = r.Product.Paths()
	}
	for _, past := range r.Past {
		draft, err := notes.Build(past.snap, opts)
		if err != nil {
			return total, err
		}
		total.add(past, draft)
	}
	return total, nil
}

// isMostlyTraced is false for a changelog of prose or of issues, beside which every change would seem to be unwanted.
func (r Rehearsal) isMostlyTraced() bool {
	traced, all := 0, 0
	for _, past := range r.Past {
		traced += count(past.entries, func(changes []change) bool { return len(changes) > 0 })
		all += len(past.entries) + past.untraced
	}
	const fewest = 3
	return traced >= fewest && isShare(traced, all, 60)
}

func (r Rehearsal) report(result score) string {
	var tags []string
	untraced := 0
	for _, past := range slices.Backward(r.Past) {
		tags = append(tags, past.snap.To.Ref)
		untraced += past.untraced
	}
	text := fmt.Sprintf("beside %s, the drafts of %s have %s", r.Product.Changelog, strings.Join(tags, ", "), result)
	if untraced > 0 {
		text += fmt.Sprintf(" (not counting %d of yours with no citation)", untraced)
	}
	return text
}

package adopt

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/relnotes/relnotes/config"
	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/git/history"
	"github.com/relnotes/relnotes/internal/input/titles"
)

// A trial is one change of the settings, which stays if it lowers the cost by leastGain.
type trial struct {
	apply     func(choices) choices
	leastGain int
}

// The narrower a setting is, the likelier it fits by chance, and the more it must gain.
const (
	gainOfUsual  = 1
	gainOfBroad  = 2
	gainOfNarrow = 4
)

const (
	// updateTitles are those of updates of dependencies, and routineUpdateTitles those that are not called fixes.
	updateTitles        = `(?i)^(\w+\(deps(-dev)?\)|deps)[:(]|^(\S+ )?(bump \S+ from|bump the .* group|update (dependency|module)) `
	routineUpdateTitles = `^(chore|build|ci)[:(]`
	// untypedTitles leaves reverts alone, which quote a title.
	untypedTitles = `^[^:"]*$|^[A-Za-z]+ [^:"(!]`
)

// trials has the most general first, so that a narrow setting is made only for what those leave.
func (r Rehearsal) trials(plan Plan) []trial {
	trials := r.pathTrials(plan)
	if plan.usesBlocks() {
		return trials
	}
	subjects := r.subjects()
	if plan.Preset == "conventional" {
		trials = append(trials, typeTrials(subjects)...)
		trials = append(trials, skip(config.Rule{Title: untypedTitles}, gainOfBroad))
	}
	trials = append(trials, skip(config.Rule{Title: updateTitles}, gainOfUsual))
	trials = append(trials, skip(config.Rule{Title: routineUpdateTitles}, gainOfBroad))
	for _, value := range []string{"true", "false"} {
		trials = append(trials, trial{leastGain: gainOfBroad, apply: func(c choices) choices {
			c.directCommits = Setting{nearer, "direct-commits: " + value}
			return c
		}})
	}
	for _, login := range r.bots() {
		trials = append(trials, skip(config.Rule{Author: login}, gainOfBroad))
	}
	for _, lead := range commonLeads(subjects) {
		trials = append(trials, skip(config.Rule{Title: config.Pattern("^" + regexp.QuoteMeta(lead))}, gainOfNarrow))
	}
	return trials
}

func skip(rule config.Rule, leastGain int) trial {
	return trial{leastGain: leastGain, apply: func(c choices) choices {
		c.skips = append(slices.Clip(c.skips), rule)
		return c
	}}
}

func (r Rehearsal) pathTrials(plan Plan) []trial {
	if r.Product.isPackage() || plan.choices.path.YAML == "" {
		return nil
	}
	var trials []trial
	for _, paths := range [][]string{r.Product.excluded, nil} {
		trials = append(trials, trial{leastGain: gainOfBroad, apply: func(c choices) choices {
			c.path = pathSetting(nearer, paths)
			return c
		}})
	}
	return trials
}

// typeTrials publish a silent type, or silence a published one.
func typeTrials(subjects []string) []trial {
	types := map[string]bool{}
	for _, subject := range subjects {
		if parsed, isTyped := titles.Parse(subject); isTyped && !isAlwaysNews(parsed.Type) {
			types[parsed.Type] = true
		}
	}
	var trials []trial
	for _, name := range slices.Sorted(maps.Keys(types)) {
		leastGain := gainOfBroad
		if name == "docs" {
			leastGain = gainOfUsual
		}
		trials = append(trials, trial{leastGain: leastGain, apply: func(c choices) choices {
			if c.silentTypes == nil {
				c.silentTypes = titles.SilentTypes()
			}
			c.silentTypes = toggled(c.silentTypes, name)
			return c
		}})
	}
	return trials
}

// isAlwaysNews names the types that no rehearsal silences, however many of them a changelog passes over.
func isAlwaysNews(name string) bool {
	return slices.Contains([]string{"feature", "bug", "security", "revert"}, titles.Conventional{Type: name}.Kind())
}

func toggled(names []string, name string) []string {
	if at := slices.Index(names, name); at >= 0 {
		return slices.Delete(slices.Clone(names), at, at+1)
	}
	return append(slices.Clip(names), name)
}

// titleLead matches what stands for a type: "docs:", "fix(ci):", "[chore]" or an emoji.
var titleLead = regexp.MustCompile(`^(?:[\w-]+(?:\([\w ./-]+\))?:|\[[A-Za-z -]+\]|:\w+:|\p{So})`)

// newsLead matches the leads that no rehearsal skips.
var newsLead = regexp.MustCompile(`(?i)^\W*(?:feat(?:ure)?|(?:bug|hot)?fix|bug|security|revert|sparkles)\W*$|✨|🐛`)

func commonLeads(subjects []string) []string {
	counts := map[string]int{}
	for _, subject := range subjects {
		counts[titleLead.FindString(subject)]++
	}
	maps.DeleteFunc(counts, func(lead string, uses int) bool {
		return lead == "" || uses < gainOfNarrow || newsLead.MatchString(lead)
	})
	return slices.Sorted(maps.Keys(counts))
}

// subjects are the titles of the past releases' pull requests, and of their commits without one.
func (r Rehearsal) subjects() []string {
	var subjects []string
	for _, past := range r.Past {
		for _, pull := range past.snap.PullRequests {
			subjects = append(subjects, pull.Title)
		}
		for _, commit := range past.snap.Range.Commits {
			if len(commit.PullRequests) == 0 {
				subjects = append(subjects, history.Subject(commit.Message))
			}
		}
	}
	return subjects
}

// bots are the only authors whom a rehearsal skips: a person's next change may be of any kind.
func (r Rehearsal) bots() []string {
	logins := map[string]bool{}
	for _, past := range r.Past {
		for _, pull := range past.snap.PullRequests {
			if isMachine(pull.Author) {
				logins[pull.Author.Login] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(logins))
}

func isMachine(author snapshot.Author) bool {
	return author.IsApp || strings.HasSuffix(strings.ToLower(author.Login), "bot")
}

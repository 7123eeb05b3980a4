package githubtest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// step is the union of the steps; stepKeys says which keys go together.
type step struct {
	PR, Edit, Triage                 int
	Push, Merge, Branch, Orphan, Tag string

	Milestone                               string
	Closes                                  []Issue
	Title, Body, Note, Author               *string
	Labels                                  *[]string
	Onto, Head, From, At, As, Subject, Repo string
	By                                      Method
	State                                   State
	Fork, Annotated                         bool
	Commits                                 int
	Messages, Shares                        []string
	Files                                   stepFiles
	Date, Started                           time.Time
	MergeCommit                             string `yaml:"merge-commit"`
	NoMergeCommit                           bool   `yaml:"no-merge-commit"`
}

func stepKeys(kind string) []string {
	return strings.Fields(map[string]string{
		"pr": `pr title body note author labels onto head fork files commits messages from started date as
			by subject no-merge-commit state repo shares merge-commit milestone closes`,
		"triage": "triage milestone closes",
		"edit":   "edit title body note author labels",
		"push":   "push onto files date as",
		"merge":  "merge onto subject as",
		"branch": "branch from",
		"orphan": "orphan as",
		"tag":    "tag at annotated",
	}[kind])
}

type stepFiles struct {
	paths    []string
	contents map[string]string
}

func (f *stepFiles) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.SequenceNode {
		return n.Decode(&f.paths)
	}
	return n.Decode(&f.contents)
}

// Parse returns the repository "owner/name" with a YAML history applied.
func Parse(name, history string) (*Repo, error) {
	r := NewRepo(name)
	if err := r.Apply(history); err != nil {
		return nil, err
	}
	return r, nil
}

// Apply runs further YAML steps, stopping at the first bad one.
func (r *Repo) Apply(history string) error {
	var nodes []yaml.Node
	if err := yaml.Unmarshal([]byte(history), &nodes); err != nil {
		return fmt.Errorf("history: %w", err)
	}
	for _, n := range nodes {
		if err := r.applyNode(&n); err != nil {
			return fmt.Errorf("history line %d: %w", n.Line, err)
		}
	}
	return nil
}

func (r *Repo) applyNode(n *yaml.Node) (err error) {
	defer func() {
		switch v := recover().(type) {
		case nil:
		case misuse:
			err = v.error
		default:
			panic(v)
		}
	}()
	if n.Kind != yaml.MappingNode || len(n.Content) == 0 || len(stepKeys(n.Content[0].Value)) == 0 {
		fail("a step starts with pr, edit, push, merge, branch, orphan or tag")
	}
	kind := n.Content[0].Value
	if n.Content[1].Value == "" {
		fail("%s needs a value", kind)
	}
	allowed := stepKeys(kind)
	for pair := range slices.Chunk(n.Content, 2) {
		if !slices.Contains(allowed, pair[0].Value) {
			fail("unknown key %q in a %s step", pair[0].Value, kind)
		}
	}
	var s step
	if err := n.Decode(&s); err != nil {
		return err
	}
	r.expand(s.Title, s.Body, s.Note, &s.Subject, &s.Push)
	for i := range s.Messages {
		r.expand(&s.Messages[i])
	}
	if sha := r.run(kind, s); s.As != "" {
		defer r.lock()()
		r.marks[s.As] = r.commits[sha]
	}
	return nil
}

// run returns the SHA of the step's commit, if it makes one.
func (r *Repo) run(kind string, s step) string {
	switch kind {
	case "pr":
		pr := PR{
			Number: s.PR, Author: "dev", Base: s.Onto, Head: s.Head, Fork: s.Fork, From: s.From,
			Files: s.Files.paths, Contents: s.Files.contents,
			Commits: s.Commits, Messages: s.Messages, Started: s.Started, Date: s.Date,
			By: s.By, Subject: s.Subject, NoMergeCommit: s.NoMergeCommit,
			State: s.State, Repo: s.Repo, Shares: s.Shares, MergeCommit: s.MergeCommit,
			Milestone: s.Milestone, Closes: s.Closes,
		}
		s.describe(&pr)
		if s.State != "" || s.Repo != "" || s.Shares != nil || s.MergeCommit != "" {
			return r.AddPR(pr)
		}
		return r.Land(pr)
	case "push":
		if s.Files.paths != nil {
			fail("the files of a push map paths to contents")
		}
		return r.Push(s.Onto, Commit{Message: s.Push, Date: s.Date, Files: s.Files.contents})
	case "merge":
		return r.Push(s.Onto, Commit{Parents: []string{s.Merge}, Message: cmp.Or(s.Subject, mergeMessage(s.Merge))})
	case "orphan":
		return r.Orphan(s.Orphan)
	case "edit":
		r.Edit(s.Edit, s.describe)
	case "triage":
		r.Triage(s.Triage, s.Milestone, s.Closes...)
	case "branch":
		r.Branch(s.Branch, s.From)
	case "tag":
		if s.Annotated {
			r.AnnotatedTag(s.Tag, s.At)
		} else {
			r.Tag(s.Tag, s.At)
		}
	}
	return ""
}

// describe sets the editable fields that the step mentions.
func (s step) describe(pr *PR) {
	set(&pr.Title, s.Title)
	set(&pr.Author, s.Author)
	set(&pr.Labels, s.Labels)
	set(&pr.Body, s.Body)
	if s.Note != nil {
		pr.Body = Note(*s.Note)
		if s.Body != nil {
			pr.Body = *s.Body + "\n\n" + pr.Body
		}
	}
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

var placeholder = regexp.MustCompile(`<(sha|short):[^<>\s]+>`)

func (r *Repo) expand(texts ...*string) {
	for _, text := range texts {
		if text == nil {
			continue
		}
		*text = placeholder.ReplaceAllStringFunc(*text, func(match string) string {
			form, rev, _ := strings.Cut(match[1:len(match)-1], ":")
			if form == "short" {
				return r.SHA(rev)[:7]
			}
			return r.SHA(rev)
		})
	}
}

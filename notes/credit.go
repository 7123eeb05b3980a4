package notes

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/relnotes/relnotes/internal/input/description"
	"github.com/relnotes/relnotes/internal/input/pullref"
	"github.com/relnotes/relnotes/internal/ledger"
)

// creditedHeading matches "operator github.com/acme/engine #77 @bo".
var creditedHeading = regexp.MustCompile(
	`^\S+\s+(?:https?://)?([^\s/]+)/([\w-][\w.-]*/[\w.-]*\w[\w.-]*)\s+(#\d+)\s+@([A-Za-z0-9][\w-]*(?:\[bot\])?)(?:\s|$)`)

// readCredit takes the source that a block names after its audience, if that is on the repository's host.
func (r *reading) readCredit(block description.Block, note *Note) {
	match := creditedHeading.FindStringSubmatch(block.Heading)
	if block.Audience == "" || match == nil {
		return
	}
	host, repository, author := match[1], match[2], match[4]
	number, err := pullref.Parse(match[3])
	_, ourHost, _ := strings.Cut(r.hostURL(), "://")
	if err != nil || !strings.EqualFold(host+"/", ourHost) {
		return
	}
	if strings.EqualFold(repository, r.repository.Name) {
		repository = r.repository.Name
	}
	note.Repository = repository
	note.URL = fmt.Sprintf("%s%s/pull/%d", r.hostURL(), repository, number)
	note.Author = r.authorNamed(author)
	r.explain("Citation: a block names %s%s by %s.", repository, number, author)
}

func (c *conventions) hostURL() string {
	return strings.TrimSuffix(c.repository.URL, c.repository.Name)
}

// isCarriedOver is true, until the note is finished, if its block names the pull request that it came from.
func (n Note) isCarriedOver() bool { return n.Repository != "" }

// citeSource gives a note that was carried over its source's number. Until then it has the one that maps and filters go by.
func (c *conventions) citeSource(note Note) Note {
	if !note.isCarriedOver() {
		return note
	}
	number, _ := pullref.Parse(note.URL) // readCredit made it from a number
	note.Number = int(number)
	if note.Repository != c.repository.Name {
		note.Text = home{name: note.Repository, url: c.hostURL() + note.Repository, ref: "HEAD"}.qualify(note.Text)
	}
	return note
}

// finishAsWritten is for correcting a note, so it cites the pull request whose map would do that.
func (h *History) finishAsWritten(note Note, by *ledger.Occurrence) Note {
	if note.isCarriedOver() {
		note.Repository, note.URL = "", note.source.Pull.URL
	}
	return h.finish(note, by)
}

// WrittenIn is the pull request whose description or map has the note. It is Number, unless the note was carried over.
func (n Note) WrittenIn() int { return cmp.Or(n.origin.Number, n.Number) }

func (r *Range) carriedNotes() map[int][]Note {
	carried := map[int][]Note{}
	for _, d := range r.decisions {
		for _, note := range d.written {
			if note.isCarriedOver() {
				carried[d.Number] = append(carried[d.Number], Note{Repository: note.Repository, Number: r.history.citeSource(note).Number})
			}
		}
	}
	return carried
}

// CarriedBy gives the repository and number of each source that a pull request's blocks name, whether or not they are published.
func (r *Release) CarriedBy(number int) []Note { return r.carried[number] }

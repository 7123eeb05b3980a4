package pullref

import (
	"cmp"
	"regexp"
	"strings"
)

var qualified = regexp.MustCompile(`^(?:([\w.-]+/[\w.-]+)#|https?://\S+/([\w.-]+/[\w.-]+)/pull/)(\d+)(?:[/?#]\S*)?$`)

// ParseQualified reads OWNER/NAME#123 too. The repository is empty unless that, or a URL, names one.
func ParseQualified(text string) (repository string, number Number, err error) {
	if match := qualified.FindStringSubmatch(strings.TrimSpace(text)); match != nil {
		repository, text = cmp.Or(match[1], match[2]), match[3]
	}
	number, err = Parse(text)
	return repository, number, err
}

var ownerAndName = regexp.MustCompile(`^[\w-][\w.-]*/[\w.-]+$`)

// IsRepository is true of OWNER/NAME, with no host.
func IsRepository(name string) bool { return ownerAndName.MatchString(name) }

package app

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
	"github.com/relnotes/relnotes/internal/failure"
)

// ParsePeriod reads --since and --until. It returns nil if neither is given.
func ParsePeriod(since, until string, now time.Time) (*snapshot.Period, error) {
	switch {
	case since == "" && until == "":
		return nil, nil
	case since == "":
		return nil, failure.WithHint(failure.Input("--until needs --since"), "for the week before it, add --since 7d")
	}
	period := snapshot.Period{Until: now.UTC().Truncate(time.Second)}
	var isTime bool
	if until != "" {
		if period.Until, isTime = parseTime(until); !isTime {
			return nil, failure.Input("--until %q is not a date such as 2031-09-08 or a time such as 2031-09-08T09:00:00Z", until)
		}
	}
	if length, isLength := parseLength(since); isLength {
		period.Since = period.Until.Add(-length)
	} else if period.Since, isTime = parseTime(since); !isTime {
		return nil, failure.Input("--since %q is not a date such as 2031-09-01, a time such as 2031-09-01T09:00:00Z, "+
			"or a length such as 7d or 12h", since)
	}
	if !period.Since.Before(period.Until) {
		return nil, failure.Input("the period is empty: --since is %s, which is not before its end, %s",
			period.Since.Format(time.RFC3339), period.Until.Format(time.RFC3339))
	}
	return &period, nil
}

func parseTime(text string) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if when, err := time.Parse(layout, text); err == nil {
			return when.UTC(), true
		}
	}
	return time.Time{}, false
}

// daysOrWeeks has few enough digits for a time.Duration.
var daysOrWeeks = regexp.MustCompile(`^(\d{1,4})([dw])$`)

func parseLength(text string) (time.Duration, bool) {
	const day = 24 * time.Hour
	match := daysOrWeeks.FindStringSubmatch(text)
	if match == nil {
		length, err := time.ParseDuration(text)
		mayMeanMonths := strings.HasSuffix(text, "m") && !strings.Contains(text, "h")
		return length, err == nil && !mayMeanMonths
	}
	count, _ := strconv.Atoi(match[1])
	if match[2] == "w" {
		count *= 7
	}
	return time.Duration(count) * day, true
}

// checkPeriod objects to a second start.
func (s Source) checkPeriod() error {
	if s.Period == nil || (s.From == "" && !s.FromStart) {
		return nil
	}
	return failure.WithHint(failure.Input("--since cannot be used with a FROM or --from-start"),
		"the period says where the range starts; name its branch with --to")
}

// checkPeriodOf objects to a saved snapshot that is not the digest that was asked for.
func (s Source) checkPeriodOf(snap *snapshot.Snapshot) error {
	if s.Period == nil {
		return nil
	}
	if saved := snap.Period; saved != nil && saved.Since.Equal(s.Period.Since) && saved.Until.Equal(s.Period.Until) {
		return nil
	}
	return failure.WithHint(failure.Input("the snapshot does not have the period that was asked for"),
		"leave --since and --until out, or save a new snapshot with them")
}

package changelog

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	monthName = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|` +
		`oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	weekday   = `(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?`
	dayNumber = `\d{1,2}(?:st|nd|rd|th)?`
	dateGap   = `(?:,? +| of |[-/,])`
	timeOfDay = `(?:[ T,]+\d\d?:\d\d(?::\d\d)?(?: ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?\d\d))*)`
)

var (
	dateForm = regexp.MustCompile(`(?i)\b(?:` + weekday + `,? )?(?:` +
		`\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/](?:\d{4}|\d\d)|\d{4}年\d\d?月\d\d?日|(?:19|20)\d\d-[01]\d\b|` +
		`(?:\d{4}` + dateGap + monthName + dateGap + dayNumber + `\b)|` +
		dayNumber + `\.?` + dateGap + monthName + dateGap + `\d{4}|` +
		monthName + dateGap + `(?:` + dayNumber + dateGap + `)?\d{4})` + timeOfDay + `?`)
	dottedDate = regexp.MustCompile(`^(?:(?:19|20)\d\d\.[01]?\d\.[0-3]?\d|[0-3]?\d\.[0-3]?\d\.(?:19|20)\d\d)$`)
	clock      = regexp.MustCompile(`(?i)` + timeOfDay)
	dayName    = regexp.MustCompile(`(?i)^` + weekday)
	// A dateField is a number with any ordinal suffix, or the name of a month.
	dateField = regexp.MustCompile(`(?i)(\d+)(st|nd|rd|th)?|[a-z]{3,}`)
)

// findDates gives the spans of a line's dates. The end of a version is no day, as in "1.2 March 2031".
func findDates(line []byte) [][]int {
	var spans [][]int
	for from := 0; ; {
		at := dateForm.FindIndex(line[from:])
		if at == nil {
			return spans
		}
		start := from + at[0]
		end := from + at[1]
		if endsVersion := start > 1 && line[start-1] == '.' && numbers.Match(line[start-2:start-1]); endsVersion {
			from = start + len(dateField.Find(line[start:]))
			continue
		}
		spans = append(spans, []int{start, end})
		from = end
	}
}

// layouts are the ways to write a date's fields, whatever stands between them. The earlier is preferred.
var layouts = []string{
	"2006 01 02", "2006 1 2", "2006 01", "January 2006", "Jan 2006",
	"January 2 2006", "Jan 2 2006", "January 02 2006", "Jan 02 2006",
	"2 January 2006", "2 Jan 2006", "02 January 2006", "02 Jan 2006",
	"2006 January 2", "2006 Jan 2", "2006 January 02", "2006 Jan 02",
	"02 01 2006", "2 1 2006", "02 01 06", "2 1 06",
	"01 02 2006", "1 2 2006", "01 02 06", "1 2 06",
}

// fieldsOf reduces a date to what a layout has: "Friday, Sept. 5th, 2031 10:00" is "Sep 5 2031".
func fieldsOf(date string) string {
	var fields []string
	date = clock.ReplaceAllString(dayName.ReplaceAllString(date, ""), "")
	for _, field := range dateField.FindAllStringSubmatch(date, -1) {
		fields = append(fields, cmp.Or(field[1], field[0]))
	}
	return strings.Replace(strings.Join(fields, " "), "Sept ", "Sep ", 1)
}

// layoutOf picks the example's layout that fits most of the other dates too.
// It is not clear if nothing shows whether the day or the month comes first.
func layoutOf(example string, others []string) (best string, isClear bool) {
	mostFits := -1
	for _, layout := range layouts {
		fits := func(date string) bool {
			parsed, err := time.Parse(layout, fieldsOf(date))
			return err == nil && strings.EqualFold(parsed.Format(layout), fieldsOf(date))
		}
		if !fits(example) {
			continue
		}
		switch n := count(others, fits); {
		case n > mostFits:
			best, mostFits, isClear = layout, n, true
		case n == mostFits && startsWithDay(best) != startsWithDay(layout):
			isClear = dottedDate.MatchString(example) // with dots, the day comes first
		}
	}
	return best, isClear
}

func startsWithDay(layout string) bool {
	return strings.HasPrefix(strings.TrimPrefix(layout, "0"), "2 ")
}

// datesOf gives each release's date as it is written, or nothing.
func datesOf(releases []release) []string {
	dates := make([]string, len(releases))
	for i, r := range releases {
		dates[i] = r.first(dateToken)
	}
	return dates
}

// formatLike puts a date's fields in place of the example's. If that could be misread, it gives the ISO form.
func formatLike(date time.Time, example string, others []string) string {
	layout, isClear := layoutOf(example, others)
	if !isClear {
		return date.Format(time.DateOnly)
	}
	if name := dayName.FindString(example); strings.HasSuffix(name, "day") {
		layout = "Monday " + layout
	} else if name != "" {
		layout = "Mon " + layout
	}
	fields := strings.Fields(date.Format(layout))
	return dateField.ReplaceAllStringFunc(clock.ReplaceAllString(example, ""), func(old string) string {
		field := fields[0]
		fields = fields[1:]
		if isOrdinal := dateField.FindStringSubmatch(old)[2] != ""; isOrdinal {
			return humanize.Ordinal(date.Day())
		}
		return field
	})
}

package changelog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	monthName = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|` +
		`oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	dayNumber = `\d{1,2}(?:st|nd|rd|th)?`
	dateGap   = `(?:,? +| of |[-/,])`
	timeOfDay = `(?:[ T,]+\d\d?:\d\d(?::\d\d)?(?: ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?\d\d))*)`
)

var (
	dateForm = regexp.MustCompile(`(?i)\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?(?:` +
		`\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/](?:\d{4}|\d\d)|\d{4}年\d\d?月\d\d?日|(?:19|20)\d\d-[01]\d\b|` +
		`(?:\d{4}` + dateGap + monthName + dateGap + dayNumber + `\b)|` +
		dayNumber + `\.?` + dateGap + monthName + dateGap + `\d{4}|` +
		monthName + dateGap + `(?:` + dayNumber + dateGap + `)?\d{4})` + timeOfDay + `?`)
	dottedDate = regexp.MustCompile(`^(?:(?:19|20)\d\d\.[01]?\d\.[0-3]?\d|[0-3]?\d\.[0-3]?\d\.(?:19|20)\d\d)$`)
	clock      = regexp.MustCompile(`(?i)` + timeOfDay)
	ordinal    = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	september  = regexp.MustCompile(`\bSept\b`)
	dateField  = regexp.MustCompile(`\d+|[A-Za-z]{3,}`)
)

// findDates does not take the end of a version for a day, as in "1.2 March 2031".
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

// plainDate leaves out what package time cannot write.
func plainDate(text string) string {
	text = ordinal.ReplaceAllString(clock.ReplaceAllString(text, ""), "$1")
	return september.ReplaceAllString(text, "Sep")
}

// layouts lists each layout of package time that could have written the date.
func layouts(date string) []string {
	found := []string{""}
	copied := 0
	for _, at := range dateField.FindAllStringIndex(date, -1) {
		options := []string{"01", "1", "2", "02", "06"}
		switch {
		case letter.MatchString(date[at[0]:]):
			options = []string{"January", "Jan", "Monday", "Mon"}
		case at[1]-at[0] == 4:
			options = []string{"2006"}
		case !strings.ContainsAny(date, " "):
			options = []string{"01", "1", "02", "2", "06"}
		}
		var longer []string
		for _, start := range found {
			for _, option := range options {
				longer = append(longer, start+date[copied:at[0]]+option)
			}
		}
		found = longer
		copied = at[1]
	}
	for i := range found {
		found[i] += date[copied:]
	}
	return slices.DeleteFunc(found, func(layout string) bool { return !isUsual(layout) || !writes(layout, date) })
}

var usualOrder = regexp.MustCompile(`^W?(?:YMD?|D?MY|MDY)$`)

var fieldLetters = map[string]string{
	"2006": "Y", "06": "Y", "01": "M", "1": "M", "January": "M", "Jan": "M", "02": "D", "2": "D", "Monday": "W", "Mon": "W",
}

func fieldOrder(layout string) string {
	order := ""
	for _, field := range dateField.FindAllString(layout, -1) {
		order += fieldLetters[field]
	}
	return order
}

func isUsual(layout string) bool {
	return usualOrder.MatchString(fieldOrder(layout)) && !strings.HasPrefix(layout, "06")
}

func writes(layout, date string) bool {
	parsed, err := time.Parse(layout, date)
	return err == nil && strings.EqualFold(parsed.Format(layout), date)
}

// layoutOf picks the layout of a date that also fits most of the others. Where nothing shows whether the day or the
// month comes first, it gives one that cannot be misread.
func layoutOf(date string, others []string) string {
	best := time.DateOnly
	bestCount := -1
	isClear := true
	for _, layout := range layouts(plainDate(date)) {
		fits := count(others, func(other string) bool { return writes(layout, other) })
		switch {
		case fits > bestCount:
			best = layout
			bestCount = fits
			isClear = true
		case fits == bestCount && fieldOrder(layout) != fieldOrder(best) && dottedDate.MatchString(date):
			best = layout // with dots, the day comes first
		case fits == bestCount && fieldOrder(layout) != fieldOrder(best):
			isClear = false
		}
	}
	if !isClear {
		return time.DateOnly
	}
	return best
}

// datesOf gives each release's date in its plain form, or nothing.
func datesOf(releases []release) []string {
	dates := make([]string, len(releases))
	for i, r := range releases {
		dates[i] = plainDate(r.first(dateToken))
	}
	return dates
}

func formatLike(date time.Time, example string, others []string) string {
	layout := layoutOf(example, others)
	if !ordinal.MatchString(example) || layout == time.DateOnly {
		return date.Format(layout)
	}
	suffix := "th"
	if last := date.Day() % 10; last >= 1 && last <= 3 && date.Day()/10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return dateField.ReplaceAllStringFunc(layout, func(field string) string {
		if fieldLetters[field] == "D" {
			return strconv.Itoa(date.Day()) + suffix
		}
		return date.Format(field)
	})
}

func count[T any](all []T, matches func(T) bool) int {
	n := 0
	for _, item := range all {
		if matches(item) {
			n++
		}
	}
	return n
}

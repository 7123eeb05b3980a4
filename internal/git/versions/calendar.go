package versions

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// IsCalendar is true if the first number is a year, as in 2031.2 and 31.04. The date is that of the version's commit.
func (v Version) IsCalendar(date time.Time) bool {
	isFullYear := v.Major >= 1990 && v.Major < 2200
	isShortYearAndMonth := v.Major >= 10 && v.Major < 100 && v.Minor > 0 && (v.isPadded(1) || v.namesMonth(date))
	return isFullYear || isShortYearAndMonth
}

func (v Version) namesMonth(date time.Time) bool {
	return v.Major%100 == date.Year()%100 && v.Minor == int(date.Month())
}

// NextByDate follows a calendar version, made on one date, with the version for another. It gives "" unless the
// version is plainly its own date's month or day: 2031.2 may as well be the year's second release.
func (v Version) NextByDate(made, date time.Time) string {
	const mostReleasesAYear = 4
	namesDay := v.Patch == made.Day()
	isPlainlyMonth := namesDay || v.isPadded(1) || v.Minor > mostReleasesAYear
	if !v.namesMonth(made) || !isPlainlyMonth || date.Before(made) {
		return ""
	}
	switch {
	case namesDay && v.namesMonth(date) && v.Patch == date.Day():
		return ""
	case namesDay:
		return v.writeDate(date.Year(), int(date.Month()), date.Day())
	case !v.namesMonth(date):
		return v.writeDate(date.Year(), int(date.Month()))
	case v.Numbers() > 2:
		return v.NextPatch()
	}
	return ""
}

// writeDate gives "" if it needs to know about leading zeros, and the version, like 2031.10, does not show.
func (v Version) writeDate(year int, monthAndDay ...int) string {
	written := v.digits[1 : 1+len(monthAndDay)]
	isPadded := slices.ContainsFunc(written, func(digits string) bool { return digits[0] == '0' })
	isUnpadded := slices.ContainsFunc(written, func(digits string) bool { return len(digits) == 1 })
	if v.Major < 100 {
		year %= 100
	}
	digits := []string{strconv.Itoa(year)}
	for _, number := range monthAndDay {
		switch {
		case isPadded:
			digits = append(digits, fmt.Sprintf("%02d", number))
		case isUnpadded || number >= 10:
			digits = append(digits, strconv.Itoa(number))
		default:
			return ""
		}
	}
	for len(digits) < v.Numbers() {
		digits = append(digits, "0")
	}
	return v.withDigits(digits, 1)
}

package notes

import (
	"time"

	"github.com/relnotes/relnotes/fetch/snapshot"
)

// A Period is the time that a digest reports on. It includes Since, and ends just before Until.
type Period struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
}

// digestName is a period's dates, with their times if it is shorter than a day. It is empty for no period.
func digestName(period *snapshot.Period) string {
	if period == nil {
		return ""
	}
	since, until := period.Since.UTC(), period.Until.UTC()
	if until.Sub(since) < 24*time.Hour {
		const withTime = "2006-01-02 15:04"
		return since.Format(withTime) + " to " + until.Format(withTime) + " UTC"
	}
	return since.Format(time.DateOnly) + " to " + until.Format(time.DateOnly)
}

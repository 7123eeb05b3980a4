package demo

// A step cuts a branch, or merges a pull request into one and perhaps tags that.
type step struct {
	day, branch string
	// from is the branch at which this one is cut.
	from   string
	number int
	// copies is the pull request that it is a backport of.
	copies            int
	title, note, kind string
	author, tag       string
	isOpen            bool
}

// before leads up to the release in snapshot.json, and after goes on from it.
var (
	before = []step{
		{day: "01-05", branch: "main", number: 301, title: "Add cron schedules", note: "Added `spec.schedule`, which runs a job at set times.",
			kind: "feature", author: "ana"},
		{day: "01-06", branch: "main", number: 302, title: "Count retries once", note: "Fixed a retry being counted twice after a timeout.",
			kind: "bug", author: "bo", tag: "v1.2.0"},
		{branch: "release-1.2", from: "main"},
		{day: "01-14", branch: "main", number: 340, title: "Add dead-letter queues",
			note: "Added dead-letter queues, which keep the jobs that have used up their retries.", kind: "feature", author: "cy"},
		{day: "01-20", branch: "main", number: 352, title: "Deprecate the v1alpha1 API",
			note: "Deprecated the `v1alpha1` API. Use `v1` instead.", kind: "deprecation", author: "dee"},
		{day: "01-26", branch: "main", number: 360, title: "Keep schedules across a clock change",
			note: "Fixed scheduled jobs running twice when the clocks went back.", kind: "bug", author: "bo"},
		{day: "01-27", branch: "release-1.2", number: 361, copies: 360, tag: "v1.2.1"},
		{day: "02-02", branch: "main", number: 390, title: "Move the state to one folder",
			note: "ACTION REQUIRED: The broker now keeps its state in `/var/lib/conveyor`. Move the old folder there before you upgrade.",
			kind: "cleanup", author: "ana", tag: "v1.3.0"},
		{branch: "release-1.3", from: "main"},
	}
	after = []step{
		{branch: "release-1.4", from: "main"},
		{day: "02-05", branch: "release-1.3", number: 402, copies: 401, tag: "v1.3.1"},
		{day: "02-06", branch: "release-1.2", number: 405, copies: 401, tag: "v1.2.2"},
		{day: "02-24", branch: "release-1.3", number: 417, copies: 415, tag: "v1.3.2"},
		{day: "03-09", branch: "main", number: 430, title: "Bound the size of a payload",
			note: "Fixed a crash of the broker on a payload of more than 64 MB.", kind: "bug", author: "cy"},
		{day: "03-10", branch: "release-1.4", number: 431, copies: 430, tag: "v1.4.1"},
		{day: "03-10", branch: "release-1.2", number: 432, copies: 430, tag: "v1.2.3"},
		{branch: "release-1.3", number: 433, copies: 430, isOpen: true},
		{day: "03-16", branch: "main", number: 440, title: "Close idle connections",
			note: "Fixed a leak of idle connections to the broker.", kind: "bug", author: "dee"},
		{day: "03-17", branch: "release-1.4", number: 441, copies: 440},
	}
)

package changelog

import (
	"cmp"
	"slices"

	"github.com/relnotes/relnotes/internal/git/versions"
)

// inSeriesOf gives the releases as a version is placed among them.
// A heading such as "v1.3.0/v0.23.0" counts as the one of its versions that is nearest.
func inSeriesOf(own versions.Version, newestFirst []release) []release {
	distance := func(a, b int) int { return max(a-b, b-a) }
	byNearness := func(a, b versions.Version) int {
		return cmp.Compare(distance(a.Minor, own.Minor), distance(b.Minor, own.Minor))
	}
	series := slices.Clone(newestFirst)
	for i, r := range series {
		listed := filter(r.listed(), func(v versions.Version) bool {
			return v.Major == own.Major && (v.Prefix == "" || v.Prefix == r.version.Prefix)
		})
		if len(listed) == 0 {
			continue
		}
		nearest := slices.MinFunc(listed, byNearness)
		series[i].version = nearest
		// Older headings may have higher numbers of another series, which say nothing of this one's place.
		if isPrevious := versions.Compare(nearest, own) < 0 && own.Minor-nearest.Minor <= 1; isPrevious {
			return series[:i+1]
		}
	}
	return series
}

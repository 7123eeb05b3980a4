package githubtest

import "time"

// WorkTime models how much longer a large response takes than a small one. It comes on top of [Server.SetLatency].
type WorkTime struct {
	// PerBody is for each pull request that is served with its description.
	PerBody time.Duration
	// PerItem is for each other commit, tag or pull request, but not for what is listed inside one, such as labels.
	PerItem time.Duration
}

// SetWorkTime delays GraphQL responses and REST comparisons by their size.
func (s *Server) SetWorkTime(work WorkTime) {
	defer s.Repo.lock()()
	s.workTime = work
	for _, other := range s.others {
		other.SetWorkTime(work)
	}
}

func (w WorkTime) of(bodies, otherItems int) time.Duration {
	return time.Duration(bodies)*w.PerBody + time.Duration(max(otherItems, 0))*w.PerItem
}

func (e *execution) outerItems() int {
	count := 0
	for _, s := range e.slots {
		if !s.nested {
			count++
		}
	}
	return count
}

func (r response) after(work time.Duration) response {
	r.work = work
	return r
}

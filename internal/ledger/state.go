package ledger

import "slices"

// A Status says whether a ref has a change.
type Status int

// The statuses.
const (
	Absent  Status = iota
	InDoubt        // only a part of it came, it may have been reverted, or only a title says that it came
	Present
)

// A State is a change's status at one ref, with the evidence.
type State struct {
	Status Status
	// Event brought the change or, if it is absent, undid it. It is nil if the ref never had it.
	Event *Event
	// Doubts are the partial and doubtful reverts that have not lapsed.
	Doubts []*Event
	// IsByTitle is set if the event is that of another pull request, which only has the same title.
	IsByTitle bool
}

// Has is true of a change in doubt too, since doubt never hides anything.
func (s State) Has() bool { return s.Status != Absent }

// State says whether a ref has a change.
func (l *Ledger) State(change *Item, ref Ref) State {
	state := l.statedState(change, ref)
	if state.Event != nil {
		return state
	}
	for _, namesake := range l.namesakesOf(change) {
		if other := l.statedState(namesake, ref); other.Event != nil && !state.Has() {
			state = State{Status: min(other.Status, InDoubt), Event: other.Event, IsByTitle: true}
		}
	}
	return state
}

// statedState goes by what items say, and not by their titles.
func (l *Ledger) statedState(change *Item, ref Ref) State {
	var undos, bringings, doubts []*Event
	for _, e := range change.events {
		switch {
		case !ref.Has(e.At), !e.IsSure && e.Kind != Brings && l.hasLapsed(e, ref):
		case e.Kind != Undoes:
			bringings = append(bringings, e)
		case e.IsSure:
			undos = append(undos, e)
		default:
			doubts = append(doubts, e)
		}
	}
	state := l.afterUndos(change, bringings, undos)
	for _, doubt := range doubts {
		isSettled := slices.ContainsFunc(bringings, func(e *Event) bool { return e.IsSure && l.Descends(e.At, doubt.At) })
		if state.Has() && !isSettled {
			state.Status = InDoubt
			state.Doubts = append(state.Doubts, doubt)
		}
	}
	return state
}

// afterUndos finds the first event that brings a change after all that undo it, preferring one that is sure.
func (l *Ledger) afterUndos(change *Item, bringings, undos []*Event) State {
	if len(undos) == 0 && change.presumed != nil {
		return State{Status: Present, Event: change.presumed}
	}
	var state State
	for _, e := range bringings {
		switch {
		case !l.followsAll(e, undos):
		case e.IsSure:
			return State{Status: Present, Event: e}
		case state.Event == nil:
			state = State{Status: InDoubt, Event: e}
		}
	}
	if state.Has() || (len(bringings) == 0 && change.presumed == nil) {
		return state
	}
	for _, undo := range slices.Backward(undos) { // the first of those since it last came
		if state.Event == nil || len(bringings) == 0 || undo.At > bringings[len(bringings)-1].At {
			state.Event = undo
		}
	}
	return state
}

func (l *Ledger) followsAll(e *Event, earlier []*Event) bool {
	for _, other := range slices.Backward(earlier) {
		if !l.Descends(e.At, other.At) {
			return false
		}
	}
	return true
}

// hasLapsed reports whether the item that caused a doubt has itself been undone.
func (l *Ledger) hasLapsed(doubt *Event, ref Ref) bool {
	return !slices.ContainsFunc(doubt.By.Events, func(own *Event) bool { return own.Kind == Brings && l.UndoneBy(own, ref) == nil })
}

// UndoneBy returns the revert that has taken back what an event brought, or nil. A later copy of the change does not
// count, since it is then that copy that the ref has; undoing the revert does.
func (l *Ledger) UndoneBy(bringing *Event, ref Ref) *Event {
	var restorations []*Event
	for _, e := range slices.Backward(bringing.Change.events) {
		isUndoneInTurn := func(restoration *Event) bool { return l.Descends(restoration.At, e.At) }
		switch {
		case !ref.Has(e.At) || e == bringing:
		case e.Kind == Restores && e.IsSure:
			restorations = append(restorations, e)
		case e.Kind != Undoes || !e.IsSure:
		case !l.Descends(bringing.At, e.At) && !slices.ContainsFunc(restorations, isUndoneInTurn):
			return e
		}
	}
	return nil
}

// Events lists all that happens to a change, in the order of the commits.
func (l *Ledger) Events(change *Item) []*Event { return change.events }

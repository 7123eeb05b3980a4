package graphql

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"
)

type sampleNode struct {
	OID      string
	MergedAt *time.Time
	Parents  []*struct{ TotalCount int } `graphql:"parents(first:2)"`
	Tag      struct{ IsSigned bool }     `graphql:"... on Tag"`
}

func fillSample(t *testing.T, text string) (node sampleNode, err error) {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	err = fill(reflect.ValueOf(&node).Elem(), value)
	return node, err
}

func TestATypeSaysWhatToSelectAndReceivesIt(t *testing.T) {
	const want = "{oid,mergedAt,parents(first:2){totalCount},... on Tag{isSigned}}"
	if got := subselection(reflect.TypeFor[*sampleNode]()); got != want {
		t.Errorf("got %s", got)
	}
	node, err := fillSample(t, `{"oid":"a","mergedAt":"2026-03-01T00:00:00Z","parents":[null,{"totalCount":2}],"isSigned":true}`)
	if err != nil {
		t.Fatal(err)
	}
	if node.OID != "a" || node.MergedAt.Year() != 2026 || node.Parents[0] != nil || node.Parents[1].TotalCount != 2 || !node.Tag.IsSigned {
		t.Errorf("got %+v", node)
	}
}

func TestAValueOfTheWrongKindIsAnError(t *testing.T) {
	for _, text := range []string{
		`[]`, `{"oid":1}`, `{"oid":true}`, `{"mergedAt":"soon"}`, `{"mergedAt":{}}`, `{"parents":{}}`, `{"isSigned":"yes"}`,
	} {
		if _, err := fillSample(t, text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

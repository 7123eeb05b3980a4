package github

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/relnotes/relnotes/internal/failure"
)

// queryServer sends a query, with one retry, to a server that always responds with status 200 and this body.
func queryServer(t *testing.T, body string) (missing Missing, requests int, err error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, body)
	}))
	defer server.Close()
	client, err := New(Options{Endpoints: EndpointsAt(server.URL), Token: "s3cret", Retries: 1, MaxWait: -1})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	err = client.Do(t.Context(), func(ctx context.Context) (err error) {
		var query struct{ Viewer *struct{ Login string } }
		missing, err = client.Query(ctx, &query, nil)
		return err
	})
	return missing, client.Requests(), err
}

func TestAForbiddenQueryFailsAtOnceAndNamesThePermissions(t *testing.T) {
	for _, errorType := range []string{"FORBIDDEN", "INSUFFICIENT_SCOPES"} {
		for _, data := range []string{`null`, `{"viewer":null}`} {
			item := `{"type":"` + errorType + `","path":["viewer"],"message":"not for s3cret"}`
			missing, requests, err := queryServer(t, `{"data":`+data+`,"errors":[`+item+`]}`)
			if Status(err) != http.StatusForbidden || requests != 1 || len(missing) > 0 {
				t.Fatalf("%s with %s: got %v after %d requests, missing %v", errorType, data, err, requests, missing)
			}
			hint := failure.Hint(err)
			if err.Error() != "GitHub refused the query: not for ***" || !strings.Contains(hint, "pull-requests: read") {
				t.Errorf("%s with %s: got %q, hint %q", errorType, data, err, hint)
			}
		}
	}
}

func TestWhatIsNotFoundIsMissingAndNoError(t *testing.T) {
	missing, _, err := queryServer(t, `{"data":{"viewer":null},"errors":[{"type":"NOT_FOUND","path":["viewer",0]}]}`)
	if err != nil || !missing.Has("viewer.0") {
		t.Errorf("got %v, %v", missing, err)
	}
}

func TestAnErrorWithNoTypeIsToldByItsWords(t *testing.T) {
	for message, want := range map[string]string{
		"No such field":           "GitHub rejected the query: No such field",
		"The query Timed Out":     "gave up after 2 attempts",
		"API Rate Limit exceeded": "would pass --max-wait",
	} {
		_, _, err := queryServer(t, `{"errors":[{"message":"`+message+`"}]}`)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", message, err, want)
		}
	}
}

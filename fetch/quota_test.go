package fetch_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

func TestARunThatOutlastsTheQuotaSaysSoAndHowToGoOn(t *testing.T) {
	server, opts := serveCached(t, manyPulls(120))
	address, err := url.Parse(server.URL)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.ModifyResponse = func(resp *http.Response) error {
		resp.Header.Set("X-RateLimit-Limit", "2")
		return nil
	}
	front := httptest.NewServer(proxy)
	defer front.Close()
	var log []string
	opts.APIURL, opts.Log = front.URL, func(line string) { log = append(log, line) }

	mustFetch(t, opts)
	mustFetch(t, opts) // the cache leaves nothing to say
	const want = "reading pull requests needs about 3 requests, and the token may make 2 an hour; " +
		"pass --max-wait 2h to wait for more, or run again each hour: the cache keeps what has been read"
	if got := strings.Join(log, "\n"); got != want {
		t.Errorf("got %q", got)
	}
}

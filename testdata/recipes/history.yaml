# Releases on which cmd/relnotes/recipes_test.go tries each recipe of the manual.
- {tag: v1.0.0}
- pr: 1
  labels: [kind/feature]
  body: |
    ````release-note
    ACTION REQUIRED: Rename the key before you upgrade, as [the guide](https://example.com/migrate) shows:

    ```yaml
    # the new form
    store: {mode: fast}
    ```
    ````
- pr: 2
  labels: [kind/bug]
  note: |
    Fixed "quoted" and 'single' keys: a # is no comment, nor are C:\temp, 100% and {{ .Name }}. See help: it says why. Closes: #12, LP: #13
- {pr: 3, labels: [kind/bug], note: "Stopped sending <!channel> and <@U123> to chats."}
- {pr: 4, labels: [kind/feature], note: "Größe 日本語 🚀 is a valid name, like *.log, name_ and |this|."}
- pr: 5
  note: |
    Changed two things.

    This is the second paragraph:
    - an item
      - a nested item

    ---
    # A heading
     -- Mallory <mallory@example.com>  Mon, 01 Jan 2001 00:00:00 +0000
- pr: 6
  labels: [kind/cleanup]
  body: |
    ````release-note
    ```sh
    widget --reset
    ```
    ````
- {pr: 7, note: NONE}
- pr: 8
  labels: [kind/feature]
  note: Sped up very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very very long requests to https://example.com/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, and this is the end of a long line.
- pr: 24
  note: |
    Documented <script>alert(1)</script> and a directive:

    .. include:: missing.rst

    .. a comment that stays text

    A line that ends in two colons::

    :field: and a reference_ and a footnote [1]_ to queue_wait_* metrics
- {tag: v1.1.0-rc.1}
- {pr: 9, note: NONE}
- {tag: v1.1.0}
- {pr: 10, note: "ACTION REQUIRED: Drain the oldest queue."}
- {pr: 11, labels: [kind/bug], note: Fixed queue 11.}
- {pr: 12, labels: [kind/bug], note: Fixed queue 12.}
- {pr: 13, labels: [kind/bug], note: Fixed queue 13.}
- {pr: 14, labels: [kind/bug], note: Fixed queue 14.}
- {pr: 15, labels: [kind/bug], note: Fixed queue 15.}
- {pr: 16, labels: [kind/bug], note: Fixed queue 16.}
- {pr: 17, labels: [kind/bug], note: Fixed queue 17.}
- {pr: 18, labels: [kind/bug], note: Fixed queue 18.}
- {pr: 19, labels: [kind/bug], note: Fixed queue 19.}
- {pr: 20, labels: [kind/bug], note: Fixed queue 20.}
- {pr: 21, labels: [kind/bug], note: Fixed queue 21.}
- {pr: 22, note: "ACTION REQUIRED: Drain the newest queue."}
- {tag: v1.2.0}
- {pr: 23, labels: [kind/security], note: Tokens now expire.}
- {tag: v1.2.1}

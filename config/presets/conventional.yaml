# Titles of the form "type(scope)!: text".
readers: [blocks, conventional-titles]
silent-types: [chore, ci, test, tests, style, build, refactor]
fold-updates: true
new-contributors: true
show-areas: true
labels:
  kind-prefix: ""
  group-prefix: ""
  area-prefix: ""
  urgent: [breaking, breaking-change, breaking change]
  none: [skip-changelog, no-changelog, release-note-none]
urgent-title: Breaking Changes
sections:
  - {title: Security, kinds: [security]}
  - {title: Features, kinds: [feature]}
  - {title: Bug Fixes, kinds: [bug]}
  - {title: Performance, kinds: [performance]}
  - {title: Reverts, kinds: [revert]}
  - {title: Documentation, kinds: [documentation]}
  - {title: Dependency Updates, kinds: [dependencies], labels: [dependencies]}
  - {title: Other Changes}
bump:
  major: [urgent]
  minor: [feature]
check:
  disable: [tense, full-stop, capital, unquoted-flag, unquoted-code]

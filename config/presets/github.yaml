# Titles, under GitHub's usual labels, or under the categories of .github/release.yml if there is one.
readers: [blocks, titles]
release-yml: true
fold-updates: true
new-contributors: true
labels:
  group-prefix: ""
  urgent: [breaking, breaking-change, breaking change, semver-major]
  none: [skip-changelog, no-changelog, ignore-for-release, release-note-none]
urgent-title: Breaking Changes
sections:
  - {title: Security, kinds: [security], labels: [security]}
  - {title: Deprecations, kinds: [deprecation], labels: [deprecation, deprecated]}
  - {title: New Features, kinds: [feature, enhancement], labels: [enhancement, feature]}
  - {title: Bug Fixes, kinds: [bug, regression], labels: [bug, bugfix, fix, regression]}
  - {title: Performance, kinds: [performance], labels: [performance]}
  - {title: Documentation, kinds: [documentation], labels: [documentation, docs]}
  - {title: Dependency Updates, kinds: [dependencies], labels: [dependencies]}
  - {title: Other Changes}
bump:
  major: [urgent, breaking, breaking-change, breaking change, semver-major]
  minor: [feature, enhancement, deprecation, semver-minor]
check:
  disable: [no-kind, tense, full-stop, capital, unquoted-flag, unquoted-code]

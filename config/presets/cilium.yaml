# The block, else the title, under a release-note/ label.
readers: [blocks, titles]
fold-updates: true
new-contributors: true
labels:
  kind-prefix: release-note/
  group-prefix: ""
  urgent: [upgrade-impact]
  none: [release-note/none]
urgent-title: Upgrade Notes
sections:
  - {title: Security, kinds: [security]}
  - {title: Major Changes, kinds: [major]}
  - {title: Minor Changes, kinds: [minor]}
  - {title: Bug Fixes, kinds: [bug]}
  - {title: CI Changes, kinds: [ci]}
  - {title: Misc Changes, kinds: [misc]}
  - {title: Other Changes}
bump:
  major: []
  minor: [major, minor]
check:
  disable: [tense, full-stop, capital, unquoted-flag, unquoted-code]

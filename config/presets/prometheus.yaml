# Lines of the form "[TYPE] Component: text" in a release-notes block.
readers: [blocks, tagged-lines]
blocks: [release-notes]
labels:
  kind-prefix: ""
  group-prefix: ""
urgent-title: Action Required
sections:
  - {title: Security, kinds: [security]}
  - {title: Changes, kinds: [change]}
  - {title: Features, kinds: [feature]}
  - {title: Enhancements, kinds: [enhancement]}
  - {title: Performance, kinds: [perf]}
  - {title: Bug Fixes, kinds: [bugfix, bug, fix]}
  - {title: Other Changes}
bump:
  major: []
  minor: [urgent, change, feature, enhancement]
check:
  disable: [tense]

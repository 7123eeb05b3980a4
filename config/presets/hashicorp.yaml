# Blocks with a type, such as release-note:bug, in descriptions and in the files .changelog/N.txt.
readers: [blocks, changelog-files]
labels:
  kind-prefix: ""
  group-prefix: ""
  none: [pr/no-changelog, no-changelog, no-changelog-needed]
urgent-kinds: [breaking-change]
urgent-title: Breaking Changes
sections:
  - {title: Security, kinds: [security]}
  - {title: Changes, kinds: [change, breaking-change]}
  - {title: Deprecations, kinds: [deprecation]}
  - {title: Features, kinds: [feature]}
  - {other-kinds: true}
  - {title: Improvements, kinds: [improvement, enhancement]}
  - {title: Bug Fixes, kinds: [bug]}
  - {title: Notes, kinds: [note]}
  - {title: Other Changes}
bump:
  major: [breaking-change]
  minor: [feature, improvement, enhancement, deprecation, new-resource, new-data-source]
check:
  disable: [tense, full-stop, capital]

# Blocks whose fence says CATEGORY AUDIENCE, such as "bugfix operator".
readers: [blocks, audience-blocks]
blocks: [breaking, action, noteworthy, feature, bugfix, fix, other, improvement, doc, release-note]
labels:
  kind-prefix: ""
  group-prefix: ""
group-name: ""
urgent-kinds: [breaking, action]
urgent-title: Breaking Changes
sections:
  - {title: Noteworthy, kinds: [noteworthy, breaking, action]}
  - {title: New Features, kinds: [feature]}
  - {title: Bug Fixes, kinds: [bugfix, fix]}
  - {title: Documentation, kinds: [doc]}
  - {title: Other Changes, kinds: [other, improvement]}
  - {title: Other Changes}
bump:
  major: []
  minor: [urgent, noteworthy, feature]
check:
  disable: [tense]

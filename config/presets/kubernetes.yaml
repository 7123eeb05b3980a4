# A release-note block in each pull request, with kind/ and sig/ labels. This is the default.
readers: [blocks]
blocks: [release-note]
labels:
  kind-prefix: kind/
  group-prefix: sig/
  area-prefix: area/
  urgent: [release-note-action-required]
  none: [release-note-none]
group-name: SIG
urgent-title: Urgent Upgrade Notes
sections:
  - {title: Deprecation, kinds: [deprecation]}
  - {title: API Change, kinds: [api-change]}
  - {title: Feature, kinds: [feature]}
  - {title: Design, kinds: [design]}
  - {title: Documentation, kinds: [documentation]}
  - {title: Failing Test, kinds: [failing-test]}
  - {title: Bug or Regression, kinds: [bug, regression]}
  - {other-kinds: true}
  - {title: Other (Cleanup or Flake), kinds: [cleanup, flake]}
  - {title: Uncategorized}
bump:
  major: [breaking, breaking-change]
  minor: [urgent, api-change, feature, deprecation]

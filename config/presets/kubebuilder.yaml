# Titles that start with an emoji, as in Cluster API and controller-runtime.
readers: [blocks, titles]
fold-updates: true
new-contributors: true
rules:
  - {title: '^(⚠|:warning:)\x{FE0F}?(:? +)?', urgent: true, strip: true}
  - {title: '^(✨|:sparkles:)\x{FE0F}?(:? +)?', kind: feature, strip: true}
  - {title: '^(🐛|:bug:)\x{FE0F}?(:? +)?', kind: bug, strip: true}
  - {title: '^(📖|:book:|:open_book:)\x{FE0F}?(:? +)?', kind: documentation, strip: true}
  - {title: '^(🌱|:seedling:)\x{FE0F}?(:? +)?', kind: other, strip: true}
  - {title: '^(🚀|:rocket:)\x{FE0F}?(:? +)?', skip: true, strip: true}
labels:
  kind-prefix: ""
  group-prefix: ""
urgent-title: Breaking Changes
sections:
  - {title: New Features, kinds: [feature]}
  - {title: Bug Fixes, kinds: [bug]}
  - {title: Documentation, kinds: [documentation]}
  - {title: Other Changes}
bump:
  major: [urgent]
  minor: [feature]
check:
  disable: [tense, full-stop, capital, unquoted-flag, unquoted-code]

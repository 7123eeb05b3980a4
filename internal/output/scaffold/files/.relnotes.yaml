# The configuration of relnotes. With nothing set, it follows Kubernetes' conventions.
version: 1

## What your labels mean.
# labels:
#   kind-prefix: kind/
#   group-prefix: sig/
#   urgent: [release-note-action-required]
#   none: [release-note-none]
# group-name: SIG

## The headings, in order. A note goes under the first that takes it.
# sections:
#   - {title: Features, kinds: [feature], labels: [enhancement]}
#   - {title: Fixes, kinds: [bug, regression], labels: [bug]}
#   - {title: Other Changes}

## Use the title of a pull request that has no release-note block.
# title-fallback: true

## Leave some pull requests out. They stay in the account.
# exclude-author: [dependabot]

## What calls for a major or minor version.
# bump:
#   major: [urgent, api-change]
#   minor: [feature, deprecation]

## Warnings of "relnotes check" to turn off.
# check:
#   disable: [tense, full-stop]

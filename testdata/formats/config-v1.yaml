version: 1
labels:
  kind-prefix: type/
  group-prefix: team/
  area-prefix: part/
  urgent: [breaking]
  none: [skip-changelog]
group-name: Team
sections:
  - {title: New, kinds: [feature], labels: [enhancement]}
  - {other-kinds: true}
  - {title: The Rest}
spellings: [gRPC]
blocks: [changelog]
line-tags: true
title-fallback: true
bots: [porter]
downloads:
  - {title: Linux, patterns: ["*-linux-*"]}
images:
  - {name: registry.example.com/widget, architectures: [amd64]}
bump: {major: [urgent], minor: [feature, api-change]}
check: {disable: [full-stop]}
changelog: {template: keep-a-changelog, toc: false}
publish: {template: notes, draft: false}
repo: acme/widget
tag-prefix: api/
template: by-sig
format: markdown
toc: true
links: false
maps: [maps]
dependencies: true
go-mod: [api/go.mod]
artifacts: dist
download-url: https://dl.example.com
section-files: [themes.md]
include-label: [part/api]
exclude-label: [chore]
exclude-author: [updater]
path: [api]
skip-shipped: true
thorough: true
strict: true
no-clone: true
no-cache: true
cache-dir: .cache
request-timeout: 10s
retries: 0
max-wait: 1h
concurrency: 2

tag-pattern: '^build-\d+$'
none-phrases: [internal only]
ignore-warnings: [release-in-range]
preset: kubernetes
readers: [blocks, conventional-titles]
silent-types: [chore]
direct-commits: true
fold-updates: true
release-yml: true
urgent-kinds: [breaking-change]
urgent-title: Breaking Changes
show-areas: true
manifest: [package.json]
no-indirect: true
new-contributors: true
var: [team=node]

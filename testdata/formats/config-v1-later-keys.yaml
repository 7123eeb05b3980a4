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
rules: [{title: '^\[chore\]', skip: true}]
packages: [{name: gear, tag-prefix: gear-, path: [gear], changelog: {file: gear/CHANGELOG.md}}]
var: [team=node]
upstreams: [{repo: acme/engine, only: urgent}]
module-repos: [{module: go.example.com/*, url: "https://github.com/acme/*"}]

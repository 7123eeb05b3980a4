tag-pattern: '^build-\d+$'
none-phrases: [internal only]
ignore-warnings: [release-in-range]

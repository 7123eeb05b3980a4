version: 1
pr: 403
reverts: [399]
backport_of: []
ignore_warnings: [partial-revert]
releasenote:
  notes:
    - text: Added `--drain`, which lets a worker finish its jobs.
      kinds: [feature]
      action_required: false
    - text: Removed `--stop`.
      author: bo
      kinds: [deprecation]
      sigs: [cli]
      areas: []
  sigs: [node]

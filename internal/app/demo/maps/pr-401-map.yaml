pr: 401
datafields:
  owner: storage team
  cve:
    id: CVE-2099-0001
    title: Jobs could run twice after a restart
    description: A user who could restart the broker could make it run other users' finished jobs again.
    issue: https://github.example.com/acme/conveyor/issues/400
    vector: CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:N/I:H/A:N
    score: 6.5
    rating: Medium
    linkedPRs: [401]

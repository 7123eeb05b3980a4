pr: 401
commit: 0123456789abcdef0123456789abcdef01234567
releasenote:
  text: |-
    Fixed a bug that replayed acknowledged jobs, and let a job read another queue's payloads, after a broker restart.
  author: ana
  kinds:
    - bug
  sigs: [storage, auth]
  areas: [queue]
  feature: false
  action_required: false
  do_not_publish: false
  documentation:
    - description: Queue isolation
      url: https://docs.example.com/conveyor/isolation
      type: official
datafields:
  owner: platform
  cve:
    id: CVE-2099-0001
    title: Jobs could read other queues
    description: After a restart, a job could read the payloads of any queue on its worker.
    issue: https://github.example.com/acme/conveyor/issues/400
    vector: CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N
    score: 6.5
    rating: Medium
    linkedPRs: [402]
pr_body: ""

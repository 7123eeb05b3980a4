pr: 7
datafields:
  cve:
    id: CVE-2099-0007
    title: 'Tokens: "leaked" to <!here> & #logs'
    description: A token was logged.
    issue: https://example.com/issues/7
    vector: CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:N/A:N
    score: 6.5
---
pr: 11
datafields:
  cve: {id: CVE-2099-0008, title: A queue could be read by anyone}

name: bun-test
about: bun test
commands: [bun test]
output: tests
finishes: true
unattended: true
detect: ['bun test v\d', '\((?:pass|fail)\) \S']
patterns:
  outcome: '^ +\d+ (?:pass|fail|skip|todo|errors?)$|^Ran \d+ tests? across'
  failure: '^\(fail\) '
  detail: '^(?:Expected|Received)\b|^[-+] '
  heading: '^\S+[._](?:test|spec)\.[cm]?[jt]sx?:$|^\d+ tests? failed:'
  passed: '^\(pass\) |^✓ '
  routine: '^\((?:skip|todo)\) |^bun test v\d|^ +\d+ expect\(\) calls'
---
name: bun-install
about: bun install
commands: [bun install|i|add|remove|update]
output: progress
finishes: true
detect: 'bun (?:install|add) v\d'
patterns:
  outcome: '^\d+ packages? installed|^installed \S|^Checked \d+ installs'
  routine: '^\+ \S+@\S+|^bun (?:install|add) v\d|^Resolving dependencies|^Resolved, downloaded'

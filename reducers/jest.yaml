name: jest
about: Jest
commands: [jest, react-scripts test]
output: tests
finishes: true
flags:
  live: [--watch, --watchAll]
  answer: [--listTests, --showConfig]
detect: ['Test Suites: +\d', '(?:PASS|FAIL) \S+\.[cm]?[jt]sx?\b']
patterns:
  outcome: '^(?:Test Suites|Tests): +\d|^No tests found|^Jest: '
  report: '^ *\S.* +\| +(?:% Stmts|[\d.]+) +\||^-+\|-+\|'
  failure: "^ +● (?!Console$)|^ +✕ "
  detail: '^ +(?:Expected|Received)\b|^ {4}[-+] '
  heading: '^ ?FAIL \S|^Summary of all failing tests$'
  passed: '^ +✓ '
  routine: '^ ?PASS \S|^ +○ |^(?:Snapshots: +0 |Time: |Ran all test suites)'

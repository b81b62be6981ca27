name: node-test
about: Node's test runner, and TAP from any tool
commands: [tap|tape|prove|bats]
output: tests
finishes: true
detect: ['TAP version \d', '[ℹ#] (?:tests|pass) \d+$', '(?:not )?ok \d+(?: |$)']
patterns:
  outcome: '^[ℹ#] (?:tests \d|pass \d|fail \d|(?:cancelled|skipped|todo) [1-9])|^Bail out!|^Result: (?:PASS|FAIL)$|^Files=\d+, Tests=\d'
  failure: '^ *not ok \d(?!.*# TODO)|^ *✖ (?!failing tests:)'
  detail: '^ +(?:error|expected|actual|location): |^ +\S.* !==? \S|^ +[-+] '
  heading: '^ *▶ |^✖ failing tests:|^test at \S+:\d+'
  passed: '^ *(?:ok \d(?!.*# [Ss][Kk][Ii][Pp])|✔ )'
  routine: '^ *(?:ok \d|# Subtest: |﹣ |1\.\.\d+$)|^TAP version|^[ℹ#] (?:suites|duration_ms|cancelled|skipped|todo) |^ +(?:---$|\.\.\.$|(?:duration_ms|type|failureType|generatedMessage): )'
  quote: '^ +(?:code|name|operator|stack): '

name: dart-test
about: flutter test and dart test
commands: [flutter|dart test]
output: tests
finishes: true
unattended: true
flags:
  json: [--machine, -r json]
detect: '\d+:\d\d \+\d+(?: [-~]\d+)*: \S'
patterns:
  outcome: '^\d+:\d\d \+\d+(?: [-~]\d+)*: (?:All (?:other )?tests passed!|Some tests failed\.|No tests ran\.)$'
  failure: '^\d+:\d\d \+\d+(?: [-~]\d+)*: .* \[E\]$'
  detail: '^ *(?:Expected|Actual|Which): '
  # Each of these lines starts a test, and what the test prints follows it.
  heading: '^\d+:\d\d \+\d+(?: [-~]\d+)*: '
  routine: '^To run this test again: '
---
name: dart-analyze
about: flutter analyze and dart analyze
commands: [flutter|dart analyze]
output: diagnostics
finishes: true
unattended: true
detect: ' *(?:error|warning|info) [•-] .* [•-] [a-z_]+$'
patterns:
  outcome: '^\d+ issues? found\.|^No issues found!'
  failure: '^ *error [•-] '
  warning: '^ *(?:warning|info) [•-] '

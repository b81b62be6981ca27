name: dart-test
about: flutter test and dart test
commands: [flutter|dart test]
output: tests
finishes: true
unattended: true
flags:
  json: [--machine, -r json]
---
name: dart-analyze
about: flutter analyze and dart analyze
commands: [flutter|dart analyze]
output: diagnostics
finishes: true
unattended: true

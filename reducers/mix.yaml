name: mix-test
about: ExUnit, under mix test
commands: [mix test]
output: tests
finishes: true
unattended: true
flags:
  live: [--listen-on-stdin]
detect: ['(?:\d+ doctests?, )?\d+ tests?, \d+ failures?', ' +\d+\) (?:doc)?test .* \([\w.]+\)$']
patterns:
  outcome: '^(?:\d+ \w+, )+\d+ failures?|^Randomized with seed \d'
  failure: '^ +\d+\) (?:test|doctest|property|[\w.]+: failure on setup)'
  detail: '^ {5}(?:left|right|code): |^ {5}\*\* \('
  heading: '^[\w.]+ \[\S+\.exs\]$'
  printed: '^ +The following output was logged:$'
  routine: '^ {2}\* (?:doc)?test .*\[L#\d+\]$|^[.*]+$|^Finished in [\d.]+ seconds|^Compiling \d+ files? |^Generated \w+ app$'
---
name: mix-compile
about: mix compile, credo and dialyzer
commands: [mix compile|credo|dialyzer]
output: diagnostics
finishes: true

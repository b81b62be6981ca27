name: mix-test
about: ExUnit, under mix test
commands: [mix test]
output: tests
finishes: true
unattended: true
flags:
  live: [--listen-on-stdin]
---
name: mix-compile
about: mix compile, credo and dialyzer
commands: [mix compile|credo|dialyzer]
output: diagnostics
finishes: true

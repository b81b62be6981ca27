name: other-tests
about: Test runners that are read by the shape of their passes, failures and totals
commands:
  - deno|zig|cabal|stack|dune|bazel|bazelisk|buck2|meson|lein|gleam|nimble|forge|dub|rebar3|crystal test|runtest|spec|eunit|ct
  - pest|busted|robot|behave|cucumber|cucumber-js|behat|elm-test|shellspec|ginkgo
output: tests
finishes: true
flags:
  live: [--watch]
  answer: [--list, --list-tests, --dry-run]
detect: 'running \d+ tests? from \S+$'
patterns:
  failure:
    - '^\S.* => \S+:\d+:\d+$'
    - '^\d+/\d+ \S+\.test\..*\.\.\.(?!OK$|SKIP$|\.)'
    - '^(?:Failure|Error) (?:→|->) \S+ @ \d+$'
  passed: '^\d+/\d+ \S+\.test\..*\.\.\.OK$'
  heading: '^running \d+ tests? from \S+$'
---
name: other-checks
about: Compilers and linters that start each finding with its place
output: diagnostics
detect: ['[^\s:]+\.\w+:\d+:\d+: (?:error|warning|[CRWEF]): ', '-- [A-Z ]+ -{3,} \S+\.elm$']
patterns:
  failure: ['^[^\s:]+:\d+:\d+: (?:error|[CRWEF]): ', '^-- [A-Z ]+ -{3,} \S+$']
  warning: '^[^\s:]+:\d+:\d+: warning: '
  routine: '^\[ *\d+ of \d+\] Compiling \S+ +\(.*\)$'

name: pytest
about: pytest, also with xdist and coverage
commands: [pytest|py.test]
syntax:
  pytest|py.test:
    values: -k -m -p -c -o -W -r -n --maxfail --tb --deselect --ignore --rootdir --durations
output: tests
finishes: true
unattended: true
flags:
  interactive: [--pdb, --trace]
  answer: [--collect-only, --co, --fixtures, --markers, --setup-plan]
  live: [--looponfail]
detect:
  - "=+ (?:test session starts|FAILURES|ERRORS|short test summary info|warnings summary) =+$"
  - '[.sxXFE]+ +\[ *\d+%\]$'
  - '(?:=+ )?\d+ (?:passed|failed)(?:, \d+ \w+)* in [\d.]+s'
  - '\S+\.py::\S+ (?:PASSED|FAILED)'
patterns:
  outcome:
    - '^(?:=+ )?(?:\d+ (?:passed|failed|errors?|skipped|deselected|x\w+|warnings?)|no tests ran)\b.* in [\d.]+ ?s'
    - '^(?:FAILED|ERROR) \S+(?:\.py|::)'
    - "^!{5,} "
    - '^(?:FAIL )?Required test coverage|^TOTAL +\d'
    - '^(?:Name +Stmts|\S+\.py +\d+ +\d+ .*\d%)'
    - '^[\d.]+s (?:call|setup|teardown) |^=+ slowest '
  failure: '^_+ (?!_ )\S.* _+$'
  warning: '^ +\S+:\d+: \w*Warning\w*: '
  detail:
    - "^E(?: |$)"
    - '^\S+\.py:\d+:(?: \w+)?$'
    - '^(?:\S+\.py )?[.sxX]*[FE][.sxXFE]* *(?:\[ *\d+%\])?$'
  heading: "^=+ (?:FAILURES|ERRORS|short test summary info|warnings summary|PASSES|tests coverage) =+$"
  routine:
    - '^\S+::\S+(?:\[.*\])? (?:<- \S+ )?(?:PASSED|XFAIL)\b'
    - '^(?:\S+\.py )?[.sxX]+ *(?:\[ *\d+%\])?$'
    - '^\[gw\d+\] (?:\[ *\d+%\] )?PASSED|^PASSED\b'
    - '^\S+\.py(?:::[\w:]+(?:\[[^%]*\])?|: \d+ warnings?|:\d+)$'
    - "^=+ test session starts =+$"
    - '^(?:platform \w+ -- |(?:cachedir|rootdir|configfile|testpaths|plugins|asyncio|benchmark|django|metadata|created): |hypothesis profile|collecting \.\.\.|collected \d+ items?$|\d+ workers \[|scheduling tests|bringing up nodes|-- Docs: )'
  quote: '^(?:>   | {4})|^(?:_ ){8}|^\w+ = |^\[gw\d+\] \w+ -- '

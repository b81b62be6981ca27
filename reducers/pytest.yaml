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
  listed: '^(?:FAILED|ERROR) \S+(?:\.py|::)'
  report:
    - '^(?:Name +Stmts|\S+\.py +\d+ +\d+ .*\d%|TOTAL +\d)'
    - '^[\d.]+s (?:call|setup|teardown) |^=+ slowest '
  outcome:
    - '^(?:=+ )?(?:\d+ (?:passed|failed|errors?|skipped|deselected|x\w+|warnings?)|no tests ran)\b.* in [\d.]+ ?s'
    - "^!{5,} "
    - '^(?:FAIL )?Required test coverage'
  failure:
    - '^_+ (?!_ |coverage: )\S.* _+$'
    - '^\S+::\S+(?:\[.*\])? (?:<- \S+ )?(?:FAILED|ERROR)\b|^\[gw\d+\] (?:\[ *\d+%\] )?(?:FAILED|ERROR) '
  warning: '^ +\S+:\d+: \w*Warning\w*: '
  detail: '^E(?: |$)|^ +\| '
  heading: "^=+ (?:FAILURES|ERRORS|short test summary info|warnings summary|PASSES|tests coverage) =+$"
  printed: '^-+ Captured \w+ \w+ -+$'
  passed:
    - '^\S+::\S+(?:\[.*\])? (?:<- \S+ )?(?:PASSED|XFAIL)\b'
    - '^\[gw\d+\] (?:\[ *\d+%\] )?PASSED|^PASSED\b'
  routine:
    - '^(?:\S+\.py )?[.sxXFE]* *\[ *\d+%\]$|^(?:\S+\.py )?[.sxX]+$|^\S+\.py [.sxXFE]+$'
    - '^\S+\.py(?:::[\w:]+(?:\[[^%]*\])?|: \d+ warnings?|:\d+)$'
    - "^=+ test session starts =+$|^_+ coverage: "
    - '^(?:platform \w+ -- |(?:cachedir|rootdir|configfile|testpaths|plugins|asyncio|benchmark|django|metadata|created): |hypothesis profile|collecting \.\.\.|collected \d+ items?$|\d+ workers \[|scheduling tests|bringing up nodes|-- Docs: )'
  quote: '^(?:>   | {4})|^(?:_ ){8}|^\w+ += |^\[gw\d+\] \w+ -- |^\d{3} '

name: vitest
about: Vitest
commands: [vitest run, vitest]
output: tests
finishes: true
flags:
  live: [--watch, -w, --ui]
detect: [' RUN +v\d', ' Test Files +\d']
patterns:
  outcome: '^ +(?:Test Files {2}\d+ failed|(?:Tests|Errors|Type Errors) {2}\d)'
  failure: '^ FAIL +\S|^ +× \S'
  detail: "^ +→ |^[-+] |^(?:Expected|Received): "
  heading: '^⎯+ .* ⎯+$|^std(?:out|err) \| |^ ❯ .*\(\d+ tests?'
  report: '^ *\S.* +\| +(?:% Stmts|[\d.]+) +\||^-+\|-+\|'
  passed: '^ +✓ (?!.*\(\d+ tests?\b)'
  routine: '^ +[✓↓] |^ RUN +v\d|^ +(?:Test Files|Start at|Duration) {2}|^⎯+(?:\[\d+/\d+\]⎯)?$'

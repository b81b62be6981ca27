name: mocha
about: Mocha
commands: [mocha|_mocha]
syntax:
  mocha|_mocha:
    values: -g --grep -f --fgrep -R --reporter -r --require -t --timeout -u --ui
output: tests
finishes: true
flags:
  live: [--watch, -w]
detect: ' {2}\d+ passing \(\d'
patterns:
  outcome: '^ {2}\d+ (?:passing|failing|pending)\b'
  failure: '^ +\d+\) \S'
  detail: '^ {6}[-+]|^ {6,}\S.*:$'
  passed: "^ +[✓✔] "

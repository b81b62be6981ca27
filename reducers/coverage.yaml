name: coverage
about: The report of coverage.py
commands: [coverage report]
output: answer
finishes: true
unattended: true
detect: 'Name +Stmts +Miss '
patterns:
  outcome: '^Coverage failure: '
  report: '^(?:Name +Stmts|\S+\.py +\d+ +\d+ .*\d%|TOTAL +\d)'

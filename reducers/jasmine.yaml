name: jasmine
about: Jasmine
commands: [jasmine]
output: tests
finishes: true
detect: '\d+ specs?, \d+ failures?'
patterns:
  outcome: '^\d+ specs?, \d+ failures?|^Incomplete: |^Randomized with seed \d+ \('
  failure: '^\d+\) \S'
  detail: '^ {4}Expected '
  heading: '^(?:Failures|Pending):$'
  routine: '^\.[.F*]*$|^ +at <Jasmine>$'

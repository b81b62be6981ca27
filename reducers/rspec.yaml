name: rspec
about: RSpec
commands: [rspec, rails|rake spec]
output: tests
finishes: true
unattended: true
flags:
  # Here --format picks a style for people; only the JSON and JUnit ones are for machines.
  tests: [--format documentation|progress|d|p]
detect: '\d+ examples?, \d+ failures?'
patterns:
  outcome: '^\d+ examples?, \d+ '
  listed: '^rspec \S+ # '
  failure: ' \(FAILED - \d+\)$|^ {2}\d+\) \S'
  detail: '^ +(?:Failure/Error|expected|got)\b|^ +(?:\w+::)*\w+Error:$|^ {7}[-+]'
  heading: "^(?:Failures:|Failed examples:|Pending: )"
  routine: '^[.*]+$|^[.*F]{10,}$|^Finished in [\d.]+|^Randomized with seed'

name: minitest
about: Minitest
commands: [rails|rake test]
output: tests
finishes: true
unattended: true
detect: '\d+ runs, \d+ assertions'
patterns:
  outcome: '^\d+ runs, \d+ assertions'
  failure: '^\S.*#test_.*:$'
  detail: '^(?:Expected|  Actual)\b|^[-+]'
  heading: '^(?: *\d+\) )?(?:Failure|Error|Skipped):$'
  passed: '^\S.*#test_.* = [\d.]+ s = \.$'
  routine: '^\S.*#test_.* = [\d.]+ s = [FES]$|^[.S]+$|^[.SFE]{10,}$|^# Running:$|^Finished in [\d.]+s, '

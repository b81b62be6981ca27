name: phpunit
about: PHPUnit
commands: [phpunit|pest|paratest, php *phpunit, php artisan test]
output: tests
finishes: true
unattended: true
detect: 'PHPUnit \d+\.\d'
patterns:
  outcome: '^(?:OK \(\d+ tests?|OK, but |Tests: \d+, |FAILURES!|ERRORS!)'
  failure: '^\d+\) \S+::|^ ✘ '
  detail: '^(?: +│ )?(?:Failed asserting|/\S+\.php:\d+$|[-+] |\w*(?:Error|Exception): )'
  passed: '^ ✔ '
  routine: '^[.SIRDFE]+ +\d+ / \d+ \(|^ ↩ |^PHPUnit \d|^(?:Runtime|Configuration|Time): '

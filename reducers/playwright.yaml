name: playwright
about: Playwright Test
commands: [playwright test]
output: tests
finishes: true
flags:
  interactive: [--ui, --debug]
  answer: [--list]
detect: 'Running \d+ tests? using \d+ workers?'
patterns:
  outcome: '^ {2}\d+ (?:passed|failed|flaky|skipped|did not run|interrupted)\b'
  failure: '^ {2}\d+\) \S|^ {2}✘ '
  detail: '^ +(?:Expected|Received|Locator)\b|^ {4}[-+] '
  passed: '^ {2}(?:✓|ok) +\d+ '
  routine: '^ {2}- +\d+ |^Running \d+ tests? using|^\[\d+/\d+\] |^[·°]+$'

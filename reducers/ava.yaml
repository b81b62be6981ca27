name: ava
about: AVA
commands: [ava]
output: tests
finishes: true
flags:
  live: [--watch, -w]
detect: ' {2}(?:\d+ tests? (?:passed|failed)$|✘ \[fail\]: )'
patterns:
  outcome: '^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|uncaught exceptions?|unhandled rejections?|hooks? failed)'
  failure: '^ {2}✘ |^ {2}\w.* › \S'
  detail: '^ {2}(?:[-+] |Difference \(|\S+\.[cm]?[jt]sx?:\d+$)'
  passed: '^ {2}✔ '
  quote: '^ {3,}\d+: '

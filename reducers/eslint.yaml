name: eslint
about: ESLint and Stylelint
commands: [eslint|stylelint]
syntax:
  eslint|stylelint:
    values: -c --config -f --format -o --output-file --ext --rule
output: diagnostics
finishes: true
unattended: true
flags:
  machine: [-f]
  answer: [--print-config]
detect: ' +\d+:\d+ {2,}(?:error|warning) {2}'
patterns:
  outcome: '^✖ \d+ problems?|^ +\d+ errors? and \d+ warnings? potentially fixable'
  failure: '^ +\d+:\d+ +(?:error|✖) '
  warning: '^ +\d+:\d+ +(?:warning|⚠) '
  heading: '^[^\s:]*[/\\]\S+\.\w+$'

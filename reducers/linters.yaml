name: linters
about: markdownlint, actionlint and codespell, which print a finding a line
commands: [markdownlint|markdownlint-cli2|actionlint|codespell]
syntax:
  actionlint:
    longFlags: true
output: diagnostics
finishes: true
unattended: true
flags:
  interactive: [--interactive]
  machine: [-format]
detect: '\S+\.mdx?:\d+(?::\d+)? (?:error )?MD\d+/'
patterns:
  outcome: '^Summary: \d+ error'
  failure: '^[^\s:]+\.\w+:\d+(?::\d+)?:? '
---
name: yamllint
about: yamllint
commands: [yamllint]
output: diagnostics
finishes: true
unattended: true
flags:
  answer: [--list-files]
detect: ' {2}\d+:\d+ +(?:error|warning) {2}.* {2}\([a-z-]+\)$'
patterns:
  failure: '^ {2}\d+:\d+ +error '
  warning: '^ {2}\d+:\d+ +warning '
  heading: '^\S*\.(?:ya?ml|yamllint)$'
---
name: oxlint
about: Oxlint
commands: [oxlint]
output: diagnostics
finishes: true
unattended: true
flags:
  machine: [-f]
  answer: [--rules, --print-config]
detect: ' {2}[x×!⚠] [a-z-]+\([\w/-]+\): '
patterns:
  outcome: '^Found \d+ warnings? and \d+ errors?'
  failure: '^ {2}[x×] \S'
  warning: '^ {2}[!⚠] \S'
  detail: '^ +(?:,-|╭─)\[\S+:\d+:\d+\]$'
  quote: '^ {3,}(?:[:·] |`-{4}$|╰─{4}$)'

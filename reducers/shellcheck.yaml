name: shellcheck
about: ShellCheck
commands: [shellcheck]
syntax:
  shellcheck:
    values: -e --exclude -f --format -i --include -o --enable -P -s --shell -S --severity
output: diagnostics
finishes: true
unattended: true
flags:
  machine: [-f]
detect: 'In \S+ line \d+:$'
patterns:
  failure: '^In \S+ line \d+:$'
  detail: '\^ SC\d+ |\^-- SC\d+ |^Did you mean:$'
  routine: '^For more information:$|^ +https://www\.shellcheck\.net/wiki/'

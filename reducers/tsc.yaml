name: tsc
about: The TypeScript compiler
commands: [tsc|tsgo|vue-tsc]
syntax:
  tsc|tsgo|vue-tsc:
    values: -p --project
    longFlags: true
output: diagnostics
finishes: true
unattended: true
flags:
  live: [-w, --watch]
  answer: [--showConfig, --listFiles, --listFilesOnly, --explainFiles, --traceResolution]
detect: '\S+(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d'
patterns:
  outcome: '^Found \d+ errors?'
  failure: '\berror TS\d+: '
  routine: '^Errors {2}Files$|^ +\d+ {2}\S+:\d+$'
  quote: '^ {0,4}\d+ '

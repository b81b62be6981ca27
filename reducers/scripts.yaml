name: script
about: Interpreters; what a script prints is its answer
commands: [python*|pypy*|node|tsx|ts-node|ruby|perl|php|Rscript|bun|deno, go|cargo run]
output: answer
flags:
  tests: [--test]
  # A script may ignore the flag and run, so its help is known by its shape.
  answer: [--help]
---
name: http
about: HTTP clients
commands: [curl|wget|http]
syntax:
  curl:
    values: -H -X -d -o -u -A -b -c -e -F -m -w -x -T -K -D -r
output: answer
---
name: jq
about: JSON and YAML processors
commands: [jq|yq]
output: answer
finishes: true
unattended: true
---
name: python-warnings
about: Python's warnings
output: diagnostics
detect: '\S+\.py:\d+: \w+Warning: '
patterns:
  warning: '^\S+\.py:\d+: \w+Warning: '
  quote: '^ResourceWarning: Enable tracemalloc'

name: tox
about: tox; the tool inside is found by its shape
commands: [tox]
syntax:
  tox:
    values: -e -c -f -m -x
output: progress
finishes: true
flags:
  answer: [-l, -a, --listenvs, --listenvs-all, --showconfig, list, config]
detect: '[\w.-]+: commands\[\d+\]> '
patterns:
  outcome: '^ {2}[\w.-]+: (?:OK|FAIL|SKIP) |^ {2}(?:congratulations|evaluation failed) :|^[\w.-]+: exit -?\d+ \('
  heading: '^[\w.-]+: commands(?:_pre|_post)?\[\d+\]> '
  routine: '^[\w.-]+: (?:install_\w+|_optional_hooks|get_requires_for_\w+|build_(?:sdist|wheel|editable)|_exit)> |^[\w.-]+: OK ✔ in '

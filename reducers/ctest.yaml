name: ctest
about: CTest and GoogleTest
commands: [ctest]
syntax:
  ctest:
    values: -R -E -L -LE -C -j --test-dir
    longFlags: true
output: tests
finishes: true
unattended: true
flags:
  answer: [-N, --show-only]
detect: [' *\d+/\d+ Test +#\d+: ', '\[ RUN {6}\] ']
patterns:
  listed: '^\t +\d+ - \S+ \(|^\[ {2}FAILED {2}\] \S+\.\S+$'
  outcome: '^\d+% tests passed|^\[ {2}(?:PASSED|FAILED) {2}\] \d+ tests?\b'
  failure: '^ *\d+/\d+ Test +#\d+: .*(?:\*\*\*|aborted|Exception)|^\[ {2}FAILED {2}\] '
  detail: '^\S+\.(?:c|cc|cpp|h):\d+: |^unknown file: Failure$|^ *(?:Expected|Actual|Value of|Which is)\b'
  # After a crash, only the line that starts a test names it.
  heading: '^\[ RUN {6}\] |^The following tests FAILED'
  passed: '^ *\d+/\d+ Test +#\d+: .* Passed|^\[ {7}OK \] '
  routine: '^ +Start +\d+: |^\[(?:-{10}|={10})\]|^Running main\(\) from |^(?:Test project|Internal ctest changing)'

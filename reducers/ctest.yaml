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
  outcome: '^\d+% tests passed|^The following tests FAILED|^\t +\d+ - \S+ \(|^\[ {2}(?:PASSED|FAILED) {2}\] '
  failure: '^ *\d+/\d+ Test +#\d+: .*\*\*\*|^ *\d+/\d+ Test +#\d+: .*(?:aborted|Exception)|^(?:\S+:\d+|unknown file): Failure$'
  detail: '^\S+\.(?:c|cc|cpp|h):\d+: |^ *(?:Expected|Actual|Value of|Which is)\b'
  # After a crash, only this line names the test.
  heading: '^\[ RUN {6}\] '
  routine: '^ *\d+/\d+ Test +#\d+: .* Passed|^ +Start +\d+: |^\[(?: {7}OK |-{10}|={10})\]|^Running main\(\) from |^(?:Test project|Internal ctest changing)'

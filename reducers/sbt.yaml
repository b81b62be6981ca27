name: sbt
about: sbt's compile and test tasks
commands: [sbt|sbtn|mill *test*|*Test*|*compile*|clean|package|assembly, scala-cli test|compile]
syntax:
  sbt|sbtn:
    values: -mem -java-home -sbt-version
    longFlags: true
output: tests
finishes: true
flags:
  live: ['~*']
detect: ['\[info\] (?:Tests: succeeded \d|welcome to sbt |compiling \d+ Scala)', '\[info\] .* \*\*\* FAILED \*\*\*']
patterns:
  outcome:
    - '^\[info\] (?:Tests: succeeded \d|\*\*\* \d+ \w+ (?:FAILED|ABORTED) \*\*\*|All tests passed\.)'
    - '^(?:\[(?:info|error)\] )?(?:Passed|Failed|Error): Total \d|^\[success\] Total time: |^\[error\] (?:\(.+\) \S|\w+ errors? found)'
  failure: '\*\*\* (?:FAILED|ABORTED) \*\*\*|^\[error\] Test \S+ failed|^==> X '
  detail: '^\[(?:error|warn)\] (?:\t| {2,}|-* *\d* \|)'
  quote: '^\d+: {2}'
  heading: '^\[info\] \S.*:$'
  passed: '^\[info\] +[-+] (?!.*!!! )|^ {2}\+ \S.* [\d.]+s$'
  routine: '^\[info\] (?:welcome to sbt |loading |set current project|compiling \d|done compiling|Run completed in|Total number of tests|Suites: completed)'

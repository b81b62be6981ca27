name: dotnet
about: dotnet build and dotnet test
commands: [dotnet build|test|restore|publish|pack, msbuild]
syntax:
  dotnet|msbuild:
    longFlags: true
output: tests
finishes: true
unattended: true
detect: [" *Determining projects to restore", '(?:Passed|Failed)! +- Failed: +\d']
patterns:
  outcome: '^(?:Build (?:succeeded|FAILED)|(?:Passed|Failed)! +- |Test summary: | +\d+ (?:Warning|Error)\(s\))'
  failure: '^ {2}Failed \S.* \[.*s\]$'
  detail: '^ *(?:Expected|Actual|But was): |^ +Assert\.\w+'
  passed: '^ {2}Passed \S'
  routine: '^ {2}(?:Determining projects|Restored |All projects are up-to-date|\S+ -> /)|^(?:MSBuild version|Time Elapsed|Starting test execution|A total of \d+ test files)'

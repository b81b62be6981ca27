name: maven
about: Maven and Surefire
commands: [mvn|mvnw *test*|*compile*|verify|package|install|clean|dependency:*|help:*]
syntax:
  mvn|mvnw:
    values: -f --file -pl --projects -P -s --settings -T --threads -rf
    longFlags: true
output: tests
finishes: true
unattended: true
flags:
  answer: ["dependency:*", "help:*"]
detect: '\[INFO\] (?:BUILD (?:SUCCESS|FAILURE)|Scanning for projects|Tests run: )'
patterns:
  outcome:
    - '^\[\w+\] (?:BUILD (?:SUCCESS|FAILURE)|Tests run: .*Skipped: \d+$|Failed to execute goal)'
    - '^\[INFO\] \S.* \.{3,} ?(?:SUCCESS|FAILURE|SKIPPED)'
  listed: '^\[ERROR\] {3}[\w$.]+(?:>|:\d+|\s*»)'
  heading: '^\[ERROR\] (?:Tests run: .* <<< |(?:Failures|Errors):$)'
  failure: '^\[ERROR\] (?!Tests run: )\S.* <<< (?:FAILURE|ERROR)!'
  warning: '^\[WARNING\] '
  detail: '^(?:\[ERROR\] )? {2}(?:symbol|location): '
  routine:
    - '^\[INFO\](?: |$)'
    - '^(?:Download(?:ing|ed) from |Progress \()'
    - '^\[ERROR\](?:$| (?:To see the full stack|Re-run Maven|For more information about|\[Help \d\]|-> \[Help|Please refer to ))'

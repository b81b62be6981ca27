name: gradle
about: Gradle
commands: [gradle|gradlew *test*|*Test*|*build*|*check*|*compile*|*assemble*|clean|*dependencies|tasks]
syntax:
  gradle|gradlew:
    values: -p --project-dir -x --exclude-task --tests
    longFlags: true
output: tests
finishes: true
unattended: true
flags:
  answer: ['*dependencies', tasks]
  live: [--continuous, -t]
detect: ['> Task :\S', 'BUILD (?:SUCCESSFUL|FAILED) in \d']
patterns:
  outcome: '^BUILD (?:SUCCESSFUL|FAILED)|^\d+ tests? completed|^> Task .* FAILED$|^Execution failed for task'
  failure: '^\S.* > .* FAILED$'
  detail: "^ *> (?!Task |Run with|Get more help|Configure project)|^[ew]: "
  passed: '^\S.* > .* PASSED$'
  routine:
    - '^> (?:Task|Configure project) :|^\S.* > .* (?:SKIPPED|STARTED)$'
    - '^(?:Starting a Gradle Daemon|To honour the JVM settings|Daemon will be stopped|Download https?:|\d+ actionable tasks?|\* Try:|> Run with |> Get more help)'

name: long-running-task
about: Task runners, when the task's name says that it serves or watches
commands:
  - npm|pnpm|yarn|bun|mise|turbo|nx|deno run|task *watch*|dev*|serve*|start*|preview*
  - npm|pnpm|yarn|bun|turbo|make|just|task *watch*|dev*|serve*|start*|run|up|preview*
output: answer
---
name: task
about: Task runners, when the task's name says that it tests, checks or builds; the tool inside is found by its shape
commands:
  - npm|pnpm|yarn|bun|mise|turbo|nx|deno|composer run|task|run-script *test*|*lint*|*build*|*check*|ci|ci:*|fmt*|format*|compile*|verify*|e2e*|coverage*
  - npm|pnpm|yarn|bun|turbo|just|task|nx|composer t|*test*|*lint*|build*|*check*|ci:*|fmt*|format*|compile*|verify*|e2e*|coverage*
  - just|task ci
  - nox
  - moon ci|check
  - moon run *test*|*lint*|*build*|*check*
syntax:
  just:
    values: -f --justfile -d --working-directory
  turbo:
    values: -F --filter
output: progress
finishes: true
detect: ['> \S+@\d\S* [\w:-]+', ' *• Running \S+ in \d+ packages', 'Scope: (?:all )?\d+ (?:of \d+ )?workspace projects']
patterns:
  outcome: '^ *(?:Tasks: +\d|Failed: {2}|Summary: \d+ fails)| exited with code \d+$|^ *ELIFECYCLE |^(?:Done|Failed)$'
  banner: '^> (?:\S+@\d\S* )?[\w:.-]+(?: /\S+)?$'
  routine: '^cache (?:hit|miss|bypass), |^ *• (?:turbo \d|Packages in scope|Remote caching)|^\S+ [\w:-]+\$ '
---
name: other-task
about: make, when the target's name does not say what it prints; the tool inside is found by its shape
commands: [make|gmake *]
output: answer

name: swift-test
about: XCTest and Swift Testing, under swift test
commands: [swift test]
output: tests
finishes: true
unattended: true
flags:
  answer: [list, --list-tests]
detect: ["Test (?:Case|Suite) '.+' (?:started|passed|failed)", '\S+ Test run (?:started|with \d)']
patterns:
  listed: '^\S+ Test (?!run ).* failed after [\d.]+ seconds'
  outcome: '^\s+Executed \d+ tests?, with |^\S+ Test run with \d+ tests? |^Build complete!'
  failure: "^Test [Cc]ase '.+' failed|^\\S+ Test .* recorded an issue"
  heading: "^Test [Cc]ase '.+' started"
  passed: "^Test [Cc]ase '.+' passed|^\\S+ Test (?!run ).* passed after [\\d.]+ seconds\\.$"
  routine:
    - "^Test [Ss]uite '.+' (?:started|passed|failed) "
    - '^\S+ (?:Test|Suite) .*started\.$|^\S+ Suite .* (?:passed|failed) after |^\S+ (?:Testing Library Version|Target Platform): '
    - '^Building for \w+\.\.\.$|^\[\d+/\d+\] (?:Compiling|Emitting|Linking|Write|Wrapping|Applying|Planning)'
---
name: swift-build
about: swift build and swiftc
commands: [swift build, swiftc]
output: diagnostics
finishes: true
unattended: true
detect: '\S+\.swift:\d+:\d+: (?:error|warning): '
patterns:
  outcome: '^(?:Build|Compiling) complete!'
  routine: '^Building for \w+\.\.\.$|^\[\d+/\d+\] (?:Compiling|Emitting|Linking|Write|Wrapping|Applying|Planning)'

name: swift-test
about: XCTest and Swift Testing, under swift test
commands: [swift test]
output: tests
finishes: true
unattended: true
flags:
  answer: [list, --list-tests]
---
name: swift-build
about: swift build and swiftc
commands: [swift build, swiftc]
output: diagnostics
finishes: true
unattended: true

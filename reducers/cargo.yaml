name: cargo
about: cargo build, check and clippy, and rustc
commands: [cargo build|b|check|c|clippy|doc|install|fetch|update|add|fix, rustc]
syntax:
  cargo:
    values: -C -Z --config --color -p --package -F --features -j --jobs --manifest-path --target
output: diagnostics
finishes: true
unattended: true
detect: [' +(?:Compiling|Checking|Downloaded) [\w-]+ v\d', ' +--> \S+\.rs:\d+']
patterns:
  outcome: '^ +(?:Finished|Installed) |^error: could not compile|^warning: .* generated \d+ warnings?'
  detail: '^ *--> |^ += help: (?!for further|to override)|^ +\|.*[\^-] \S|^ +(?:Adding|Removing|Updating) \S+ v\d'
  routine: '^ +(?:(?:Compiling|Checking|Downloaded|Documenting|Fresh) [\w-]+ v\d|Downloading crates|Downloaded \d+ crates|Blocking waiting|Updating \S+ index|Locking \d+ packages|Building \[)|^ *cargo:(?::?rerun-if|rustc-)'
  quote: "^ += (?:note|help): "
---
name: cargo-test
about: cargo test and nextest
commands: [cargo test|t|nextest]
output: tests
finishes: true
unattended: true
flags:
  answer: [--list]
detect: ['test result: (?:ok|FAILED)\. \d', 'test \S+ \.\.\. (?:ok|FAILED)$', ' +(?:PASS|FAIL) \[ *[\d.]+s\] ']
patterns:
  outcome: '^test result: (?!ok\. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered)|^ +Summary \[|^error: test (?:run )?failed'
  listed: '^ {4}\w+(?:::\w+)+$'
  failure: '^test .+ \.\.\. FAILED$|^---- .+ ----$|^ +(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] '
  detail: "^ *(?:left|right): |^ *assertion |^ *called `"
  heading: "^ +(?:Running (?:unittests |tests/|target/)|Doc-tests )|^failures:$"
  passed: '^test .+ \.\.\. ok$|^ +PASS \['
  routine: '^test .+ \.\.\. ignored.*$|^ +(?:SKIP|START) \[|^running \d+ tests?$|^test result: ok\. 0 passed|^[.i]+(?: \d+/\d+)?$|^ Nextest run ID'
  quote: '^ *note: (?:run with|Some details are omitted)|^ {4}(?:running \d|failures:|test result:|test .* ok$)|^ {8}\w+(?:::\w+)+$'

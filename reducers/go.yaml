name: go-test
about: go test
commands: [go test, gotestsum]
syntax:
  go|gofmt|staticcheck:
    values: -C -run -bench -list -tags -timeout -count -o
    longFlags: true
output: tests
finishes: true
unattended: true
flags:
  answer: [-bench, -list]
detect: ['=== RUN {3}\S', '--- (?:PASS|FAIL): \S', '(?:ok {2}|FAIL)\t\S+[\t ]']
patterns:
  outcome: '^(?:ok {2}|FAIL)\t|^FAIL$|^coverage: |^DONE \d+ tests'
  failure: "^ *--- FAIL: "
  detail: '^ +\S+\.go:\d+: |^\s+(?:got|want|expected|actual) ?: |^\s+Error(?: Trace)?:'
  heading: '^=== (?:RUN|CONT|NAME) '
  passed: '^ *--- PASS: '
  routine: '^=== PAUSE |^ *--- SKIP: |^PASS$|^\? {3}\t.*\[no test files\]|^go: downloading '
---
name: go-build
about: go build, go vet, golangci-lint and staticcheck
commands: [go build|vet|install, golangci-lint run, staticcheck]
output: diagnostics
finishes: true
unattended: true
detect: '(?:vet: )?[^\s:]+\.go:\d+:\d+: '
patterns:
  outcome: '^\d+ issues?[.:]$|^\* \w+: \d+$'
  failure: '^(?:vet: )?[^\s:]+\.go:\d+(?::\d+)?: '
  detail: '^\t+(?:have|want) '
  heading: '^# \[?[\w./-]+\]?(?: \[.*\])?$'
  routine: "^go: downloading "
---
name: go-modules
about: go mod and go get
commands: [go get, go mod download|tidy|vendor]
output: progress
finishes: true
detect: 'go: downloading \S+ v'
patterns:
  detail: "^go: (?:added|upgraded|downgraded|removed) "
  routine: "^go: (?:downloading|finding|found) |^# get https?://"
---
name: go-panic
output: diagnostics
about: Go's panics and race reports
detect: ['goroutine \d+ \[[\w ,.]+\]:$', 'WARNING: DATA RACE$']
patterns:
  failure: '^WARNING: DATA RACE$'
  detail: '^(?:Previous \w+|Read|Write) at 0x\w+ by |^Goroutine \d+ \(\w+\) created at:$|^={18}$'

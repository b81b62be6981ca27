name: gh
about: The GitHub CLI; lists, job logs and watch screens have their own treatment
commands: [gh]
syntax:
  gh:
    values: >-
      -R --repo --json -q --jq -t --template -L --limit -S --search -l --label -A --author -B --base -H -X --method
      -f -F --field --raw-field --header -b --body --title -j --job -a --assignee -s --state
    readsIf: '/contents/|/readme$|vnd\.github(?:\.v3)?\.raw'
    guard:
      only: run|pr|issue view|list|watch|checks|diff
output: answer
finishes: true
flags:
  machine: [--template, -t]
  prose: ["--jq|-q *body*|*description*"]
  answer: [--jq, -q]
  log: [--log, --log-failed]
  live: []
---
name: gh-view
about: The text of a pull request, an issue, a release or a repository
commands: [gh|glab pr|mr|issue|release|repo|gist view]
output: prose
finishes: true
flags:
  prose: ["--jq|-q *body*|*description*"]
  machine: [--template, -t]
  answer: [--jq, -q]
---
name: gh-list
about: gh lists
commands: [gh pr|issue|run|release|repo|workflow list]
output: table
finishes: true
flags:
  machine: [--template, -t]
  answer: [--jq, -q]
---
name: gh-watch
about: gh run watch and gh pr checks
commands: [gh run watch, gh pr checks]
output: progress
finishes: true
flags:
  live: []
detect: 'Refreshing (?:run|checks) status every \d'
patterns:
  outcome: '^[✓X*-] +\S.*(?: · \d+| \(ID \d+\))$|^\d+ cancelled, \d+ failing|^(?:All checks|Some checks)|^[✓X] Run .* completed|^[^\t]+\t(?:pass|skipping|fail|pending|cancel\w*)\t'
  failure: '^ *X +\S'
  routine: '^ {2}[✓-] |^ {2}\* Post |^Refreshing \w+ status'
  screen: "^Refreshing (?:run|checks) status every "
---
name: github-actions
about: GitHub Actions job logs, however they are fetched
commands: [gh api */logs]
output: log
finishes: true
detect: ['##\[(?:group|error)\]', '\[command\]\S']
patterns:
  failure: '^##\[error\]'
  heading: '^##\[group\]'
  routine: '^##\[endgroup\]|^\[command\]|^(?:Download action repository|Post job cleanup|Cleaning up orphan|Temporarily overriding HOME|Adding repository directory|Removing (?:SSH|HTTP|includeIf|credentials) |Received \d+ of \d+ |Terminate orphan)'

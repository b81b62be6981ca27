name: git-status
about: git status and git branch
commands: [git status|branch|tag, hg|svn status|st]
syntax:
  git:
    values: -C -c --git-dir --work-tree --namespace --config-env
    guard:
      only: status|log|show|diff|grep|shortlog|ls-files
      actsIf: '^(?:-c$|-[a-zA-Z]*O|--(?:config-env|exec-path|open))'
  git status:
    values: -u? -M?
  git branch|tag:
    values: -u -m -F --contains --no-contains --points-at --sort --format
output: listing
finishes: true
flags:
  machine: [-z]
  read: [--verbose]
---
name: git-diff
about: git diff, and pull requests' diffs
commands: [git diff, git stash show, gh pr diff]
syntax:
  git diff|log|show|reflog:
    values: >-
      -U? -M? -C? -B? -X? -l -S -G -O -I -L -n --max-count --skip --since --after --until --before --author --committer
      --grep --date --diff-filter --find-object --anchored
  git show:
    readsIf: '^(?:[^-\s].*)?:(?:[^/]|$)'
output: diff
finishes: true
flags:
  machine: [-z, --raw, --numstat, --binary, --word-diff, --color-words, --ext-diff]
  diff: [-p, --patch]
  listing: [--stat, --name-only, --name-status, --shortstat, --dirstat]
  answer: [--check, --quiet]
---
name: git-log
about: git log and git show
commands: [git log|show|reflog|shortlog]
output: history
finishes: true
flags:
  machine: [-z, --binary, --word-diff, --color-words]
  read: [-L]
  history: [--stat, --shortstat, --name-status, --name-only, --numstat, --raw]
---
name: blame
about: git blame, hg annotate and svn blame
commands: [git|hg|svn blame|annotate]
syntax:
  git blame|annotate:
    values: -L -S -M? -C? --contents --ignore-rev --ignore-revs-file --date --since
output: blame
finishes: true
flags:
  machine: [-p, --line-porcelain, --incremental, -T, --template, --xml]
---
name: other-history
about: The histories of Mercurial and Subversion
commands: [hg|svn log]
syntax:
  hg|svn:
    values: -R --repository --cwd -r --rev -l --limit -T --template -d -k -b -I -X
    guard:
      only: log|status|diff
      actsIf: '^--config'
output: history
finishes: true
flags:
  machine: [-T, --template, --xml]
  read: [-p, --patch, --diff]
---
name: other-diff
about: The diffs of Mercurial and Subversion
commands: [hg|svn diff]
output: read
finishes: true
---
name: git-sync
about: git push, pull, fetch, clone, commit and merge
commands: [git push|pull|fetch|clone|commit|merge|rebase|cherry-pick|checkout|switch]
syntax:
  git commit|merge:
    values: -m --message -F --file -C -c -t -s? -S? -u? -X --author --date --fixup
  git rebase|cherry-pick|pull:
    values: -X --strategy-option --strategy -x --exec --onto -m? -S?
  git clone|checkout|switch|push|fetch:
    values: -b --branch -B -c -C -o -j --depth
output: progress
finishes: true
flags:
  interactive: [-i, --interactive, --patch, --edit]
patterns:
  outcome: '^(?:To|From) \S+$|^\[\S+(?: \(root-commit\))? [\da-f]{7,}\] |^ \d+ files? changed|^ +[+!]? ?(?:[\da-f]{7,}\.\.|\[(?:remote )?rejected)|^(?:Fast-forward|Automatic merge failed|Successfully rebased|Switched to|Already up to date|Updating [\da-f]+\.\.)'
  failure: "^CONFLICT "
  report: '^ \* \[new (?:branch|tag)\] '
  detail: '^hint: |^(?:remote: )? *https?://\S+$'
  routine: '^(?:remote: )?(?:(?:Enumerating|Counting|Compressing|Writing|Receiving|Unpacking) objects|Resolving deltas|Updating files|Delta compression|Total \d+ \(delta|Auto-merging )'

name: grep
about: grep, ripgrep and git grep
commands: [grep|egrep|fgrep|zgrep|ggrep|ugrep|bzgrep|xzgrep|zstdgrep|rg|ag|ack, git grep]
syntax:
  grep|egrep|fgrep|zgrep|ggrep|ugrep|bzgrep|xzgrep|zstdgrep:
    values: >-
      -e --regexp -f --file -m --max-count --label --binary-files -d --directories -D --devices --include --exclude
      --exclude-from --exclude-dir -B --before-context -A --after-context -C --context --group-separator
    text: &search
      operands: pattern
      lines: picks
      script: -e --regexp -f --file --files
      bytes: -z -Z -b --null-data
      rewrites: -c -l -L -o -n -H --count --only-matching --line-number
  grep:
    guard: {harmlessAs: filter}
  rg:
    values: >-
      -A --after-context -B --before-context -C --context --color --colors --context-separator -d --max-depth
      -E --encoding --engine -e --regexp -f --file --field-context-separator --field-match-separator -g --glob --iglob
      --ignore-file -j --threads -M --max-columns -m --max-count --max-filesize --path-separator --pre --pre-glob
      -r --replace --sort --sortr -t --type --type-add --type-clear -T --type-not
    text: *search
  ag|ack:
    values: >-
      -A --after -B --before -C --context -g -G -W --file-search-regex -m --max-count --depth --ignore --ignore-dir
      --ignore-file -p --path-to-ignore -t --type
    text: *search
  git grep:
    values: -A --after-context -B --before-context -C --context -e -f -m --max-count --max-depth --threads -O?
    text: *search
output: search
finishes: true
unattended: true
flags:
  machine: [-z, -Z, "-0", -b, --null, --null-data, --byte-offset, --vimgrep]
  read: [--passthru, --passthrough]
  listing: [--files, -l, --files-with-matches, --files-without-match, --name-only]
  answer: [-c, --count, --count-matches, --type-list]

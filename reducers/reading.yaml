name: read
about: Programs that print files
commands:
  - cat|tac|nl|head|tail|sort|uniq|cut|awk|tr|tee|column|fold|fmt|paste|expand|iconv|rev
  - gcat|ghead|gtail|gsort|gawk|mawk|nawk|pr|pygmentize|highlight|rich|glow
  - dd|od|xxd|hexdump|base64|strings|Get-Content|pdftotext|pandoc
  - zcat|gzcat|gunzip|gzip|pigz|bzcat|bunzip2|bzip2|xzcat|unxz|xz|lzcat|zstdcat|unzstd|zstd|lz4cat|lz4|brotli|funzip
  - git cat-file|format-patch|archive|range-diff
  - hg|svn cat
  - diff|cmp|sdiff|comm
output: read
finishes: true
unattended: true
flags:
  live: [-f, -F, --follow]
syntax:
  gcat|zcat|gzcat|bzcat|xzcat|zstdcat|lz4cat:
    text: {lines: keeps, rewrites: -n -b -A -v -e -t -E -T --number --number-nonblank --show-all}
  cat:
    text: {lines: keeps, rewrites: -n -b -A -v -e -t -E -T --number --number-nonblank --show-all, lendsName: true}
    guard: {harmlessAs: filter}
  less|more|zless|zmore:
    text: {lines: keeps}
  tee:
    text: {operands: copies, lines: keeps}
  head|ghead:
    values: -n --lines -c --bytes
    text: {lines: first, bytes: -c -z --bytes --zero-terminated, lendsName: true}
    guard: {harmlessAs: filter}
  tail|gtail:
    values: -n --lines -c --bytes -s --sleep-interval --pid
    text: {lines: last, bytes: -c -z --bytes --zero-terminated, lendsName: true}
    guard: {harmlessAs: filter}
  sort|gsort:
    values: -k --key -t --field-separator -o --output -S --buffer-size -T --temporary-directory --parallel --sort
    text: {lines: sorts, bytes: -z --zero-terminated}
  uniq:
    values: -f --skip-fields -s --skip-chars -w --check-chars
    text: {lines: merges, bytes: -z --zero-terminated, rewrites: -c --count}
  sed|gsed:
    values: -e --expression -f --file -l --line-length -i?
    text: {operands: script, script: -e --expression -f --file, edits: -i --in-place, lendsName: true}
  awk|gawk|mawk|nawk:
    values: -F --field-separator -v --assign -f --file
    text: {operands: script, script: -f --file}
  bat|batcat:
    values: -r --line-range -l --language -H --highlight-line -m --style --paging --color --theme --tabs --wrap
    text: {}
  nl:
    values: -b -d -f -h -i -l -n -s -v -w
    text: {lendsName: true}
  cut:
    values: -b --bytes -c --characters -d --delimiter -f --fields
    text: {}
  column:
    values: -s -c -o -N
    text: {}
  fold|fmt:
    values: -w --width
    text: {}
  paste:
    values: -d --delimiters
    text: {}
  expand:
    values: -t --tabs
    text: {}
  iconv:
    values: -f --from-code -t --to-code -o --output
    text: {}
  tac|rev:
    text: {}
  tr:
    text: {operands: none}
  Select-Object:
    text: {operands: none, lines: last}
  Out-String:
    text: {operands: none, lines: keeps}
  wc|jq|yq|md5sum|sha1sum|sha256sum|sha512sum|shasum|cksum|xargs:
    digests: true
  wc:
    guard: {harmlessAs: filter}
  tar|gtar|bsdtar:
    readsIf: ['^-?[A-Za-z]*O[A-Za-z]*$', '^--to-(?:stdout|command)']
  unzip:
    readsIf: '^-[a-zA-Z]*[pc]'
  7z|7za|7zz:
    readsIf: '^-so$'
  ar|unrar:
    readsIf: '^-?p$'
  aws s3 cp:
    readsIf: '^-$'
  perl|ruby:
    readsIf: '^-[a-hj-z]*[np][a-hj-z]*$'
  curl|wget|http:
    readsIf:
      - '^https?://\S+/.*\.(?:[cm]?[jt]sx?|py|rs|go|java|kt|rb|php|cs|swift|[ch](?:pp|c)?|lua|sh|hs|ml|exs?|erl|clj|scala|zig|dart|pl|tf|proto|vue|css|html|toml|ya?ml|sql|mdx?|lock|patch|diff|txt|rst)$'
      - '^https?://raw\.\S+/.+(?<!\.json)$'
---
name: manuals
about: Manuals and documentation
commands:
  - man|info|perldoc|pydoc|pydoc3|tldr|ri|help
  - go doc
  - kubectl|oc explain
output: prose
finishes: true
---
name: models
about: Another model's reply
commands: [claude|codex|gemini|copilot|opencode|cursor-agent|qwen|aider|llm|aichat|sgpt|mods, ollama run]
output: prose

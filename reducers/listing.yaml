name: ls
about: ls
commands: [ls|eza|exa|dir]
syntax:
  ls|dir:
    values: -I --ignore --hide -T --tabsize -w --width --block-size --format --sort --time --time-style
output: listing
finishes: true
unattended: true
flags:
  machine: [--zero, --dired]
---
name: find
about: find, fd, tree, and sizes or counts by file
commands: [find|fd|fdfind|tree|du|wc, git ls-files|ls-tree]
syntax:
  find:
    values: >-
      -name -iname -path -ipath -wholename -regex -iregex -regextype -lname -type -xtype -size -perm -user -group -uid
      -gid -newer -newermt -mtime -mmin -atime -amin -ctime -cmin -maxdepth -mindepth -links -inum -samefile -printf
      -exec -execdir -ok -okdir
    longFlags: true
  fd|fdfind:
    values: >-
      -d --max-depth --min-depth --exact-depth -E --exclude -t --type -e --extension -S --size --changed-within
      --changed-before -o --owner -x --exec -X --exec-batch --ignore-file -c --color -j --threads --max-results
      --base-directory --search-path
    guard: {actsIf: '^-[a-zA-Z]*[xX]'}
  tree:
    values: -L -P -I -H -T -o --filelimit --charset --timefmt --sort
    guard: {actsIf: '^-[a-zA-Z]*[oR]'}
  du:
    values: -B --block-size -d --max-depth -t --threshold -X --exclude-from --exclude --time-style
output: listing
finishes: true
unattended: true
flags:
  read: ["-exec|-execdir|-x|-X|--exec|--exec-batch !ls|grep|rg|wc|stat|du|rm"]
  machine: [-print0, -printf, -fprintf, "-0", -z, -J, -X]
  search: [-exec|-execdir|-x|--exec grep|rg]

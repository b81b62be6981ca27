name: silent
about: Shell built-ins and file commands that print nothing when they work
commands:
  - cd|pushd|popd|export|unset|set|true|false|:|test|[|exit|return|break|continue|local|shift|trap|umask
  - mkdir|rmdir|touch|chmod|chown|ln|kill|pkill|sed|gsed
output: silent
finishes: true
unattended: true
---
name: file-changes
about: File commands that may ask before they act
commands: [rm|mv|cp, git add]
output: silent
finishes: true
---
name: waiting
about: Commands that only wait or set the shell up
commands: [sleep|wait|source|.|read]
output: silent
---
name: small-answers
about: Commands that print a short answer at once
commands: [echo|printf|pwd|which|whoami|date|uname|basename|dirname|realpath|readlink|seq|nproc|stat|file]
output: answer
finishes: true
unattended: true
---
name: interactive
about: Editors, pagers and full-screen programs
commands: [vi|vim|nvim|nano|emacs|top|htop|btop|tmux|screen|fzf|lazygit|tig|watch]
output: interactive

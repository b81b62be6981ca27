name: gcc
about: GCC, Clang and the linker
commands: [gcc|g++|cc|c++|clang|clang++|clang-tidy|gcc-*|g++-*]
syntax:
  gcc|g++|cc|c++|clang|clang++|clang-tidy|gcc-*|g++-*:
    values: -o -I -D -L -l -x -MF -MT
    longFlags: true
output: diagnostics
finishes: true
unattended: true
flags:
  read: [-E, -M, -MM, -dM]
detect: '\S+\.(?:c|h|cc|cpp|hpp|cxx):\d+:\d+: (?:fatal error|error|warning): '
patterns:
  outcome: '^\d+ (?:errors?|warnings?)(?: and \d+ errors?)?(?: generated\.)?$|^collect2: error|: error: linker command failed'
  detail: "required from here$|: note: in instantiation of .* requested here$"
  heading: '^\S+: (?:In (?:function|member function|constructor|instantiation)|At top level)'
  quote: '^In file included from |^ +from \S+:\d+|^\S+: note: |^\S+: {3}required from '

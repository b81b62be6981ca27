name: make
about: make, CMake and Ninja builds
commands: [make|gmake, make|gmake all|*build*|*test*|*check*|*lint*|install|clean|ci|compile*|verify*|fmt*|format*|release|debug|doc*|html, ninja, cmake, meson setup|compile, configure]
syntax:
  cmake:
    longFlags: true
  ninja:
    values: -C -f -j -k -l -d -t -w
  make|gmake:
    values: -C --directory -E --eval -f --file --makefile -I --include-dir -j? -l? -o -W -O?
output: progress
finishes: true
flags:
  answer: [-n, --dry-run, -p, -E, "--help*"]
detect:
  [
    '\[ *\d+%\] (?:Building|Built|Linking) ',
    'g?make(?:\[\d+\])?: (?:\*\*\*|Entering) ',
    '\[\d+/\d+\] (?:Building|Linking) ',
    "-- (?:Detecting|Configuring done)",
    '(?:gcc|g\+\+|cc|clang) .* -c ',
  ]
patterns:
  outcome: '^g?make(?:\[\d+\])?: \*\*\* |^ninja: build stopped|^-- (?:Build files have been written|Configuring incomplete)|^\[100%\] Built target'
  failure: "^CMake Error"
  warning: "^CMake (?:Deprecation )?Warning"
  routine:
    - '^\[ *\d+(?:%|/\d+)\] (?:Building|Built|Linking|Generating|Compiling) |^(?:Scanning dependencies|Consolidate compiler)'
    - '^g?make(?:\[\d+\])?: (?:Entering|Leaving|Nothing to be done)'
    - '^(?:\S*/)?(?:gcc|g\+\+|cc|c\+\+|clang|clang\+\+|ar|ranlib|libtool:) (?:.* )?(?:-[co]|rcs?) |^ {2}(?:CC|CXX|LD|AR|CCLD) +\S+$'
    - '^-- (?:Detecting|Check for working|Performing Test|Looking for|Check size of|The \w+ compiler identification|Configuring done|Generating done|Installing:|Up-to-date:)'
    # What configure finds. Any other answer may be a verdict.
    - '^checking .*\.\.\. (?:\(cached\) )?(?:yes|no|ok|none(?: needed| required)?|\d+|\S*[/.-]\S*(?: -\S+)*|gcc|g\+\+|cc|clang|gawk|mawk|ranlib|ar|strip)$'

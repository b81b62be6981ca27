name: sbt
about: sbt's compile and test tasks
commands: [sbt|sbtn|mill *test*|*Test*|*compile*|clean|package|assembly, scala-cli test|compile]
syntax:
  sbt|sbtn:
    values: -mem -java-home -sbt-version
    longFlags: true
output: tests
finishes: true
flags:
  live: ['~*']

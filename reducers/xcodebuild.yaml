name: xcodebuild
about: Xcode's builds and test runs
commands: [xcodebuild]
syntax:
  xcodebuild:
    values: -project -workspace -scheme -target -configuration -destination -sdk -derivedDataPath -resultBundlePath
    longFlags: true
    guard: {actsIf: '^-(?:exportArchive|allowProvisioning\w+|runFirstLaunch|download\w+|license)$'}
output: tests
finishes: true
flags:
  json: [-json]
  answer: [-list, -showBuildSettings, -showdestinations, -showsdks, -version]
  prose: [-help, -usage]
detect: ['\*\* [A-Z ]+ (?:SUCCEEDED|FAILED) \*\*', '[A-Z]\w+ .*\(in target ''.+'' from project ']
patterns:
  outcome: '^\*\* [A-Z ]+ (?:SUCCEEDED|FAILED|INTERRUPTED) \*\*|^The following build commands failed:|^\(\d+ failures?\)$|^Failing tests:$'
  # A build step: its title, then the commands that it ran, indented, up to a blank line.
  banner:
    - '^[A-Z]\w+(?:\\ \w+)* .*\(in target ''.+'' from project ''.+''\)$'
    - '^(?:CreateBuild\w+|ComputePackage\w+|ComputeTarget\w+|GatherProvisioning\w+|SendProjectDescription|ClangStatCache|ExecuteExternalTool)\b'
    - '^(?:Command line invocation|User defaults from command line|Build settings from command line):$'
  routine: '^Build description (?:signature|path): |^Prepare packages$|^note: (?:Building targets in|Target dependency graph|Using codesigning)'

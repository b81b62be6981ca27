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

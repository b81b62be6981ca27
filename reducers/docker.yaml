name: docker-build
about: docker build, pull and push
commands: [docker|podman build|pull|push, docker buildx build|bake, docker compose build|pull]
output: progress
finishes: true
unattended: true
detect: ['(?:#\d+ )?\[(?:internal|[\w -]+ \d+/\d+)\] (?:load|[A-Z]{3})', '#\d+ \[ ?\d+/\d+\] ', '[\da-f]{12}: (?:Pulling fs layer|Pull complete|Preparing)']
# A step's number is peeled off as its lane, unless the step printed only a line or two.
patterns:
  outcome: '^(?:#\d+ )?(?:naming to|writing image) |^ERROR: failed to (?:solve|build)|^(?:Status|Digest): |^Successfully (?:built|tagged)'
  detail: '^ > \[.*\] \S|^\S*Dockerfile\S*:\d+$|^ +\d+ \| >>> '
  heading: '^(?:#\d+ )?\[[\w -]*\d+/\d+\] [A-Z]{3,} '
  routine:
    - '^(?:#\d+ )?(?:DONE [\d.]+s$|CACHED$|CANCELED$|\.\.\.$|sha256:|extracting sha|transferring \w+:|resolve \S+@|exporting |building with "|\[internal\]|\[auth\]|pushing |unpacking to )'
    - '^[\da-f]{12}: (?:Pulling|Waiting|Downloading|Verifying|Download complete|Extracting|Pull complete|Already exists|Preparing|Pushed|Layer already)|^ ---> '

name: logs
about: Container and system logs
commands: [docker|podman|docker-compose|kubectl|oc logs, docker compose logs, journalctl, dmesg]
syntax:
  docker|podman|docker-compose logs: &container
    values: -n --tail --since --until --index
  docker compose logs: *container
  kubectl|oc logs:
    values: -n --namespace --context -c --container -l --selector --tail --since --since-time
  journalctl:
    values: >-
      -M --machine -D --directory --file -S --since -U --until -c --cursor -b? -u --unit --user-unit -t --identifier
      -p --priority -g --grep -o --output -n? -F --field
    guard: {actsIf: '^--(?:rotate|flush)'}
  dmesg:
    values: -f --facility -l --level -F --file -n -s
    guard: {actsIf: '^(?:-[a-zA-Z]*[cC]|--(?:read-)?clear)'}
output: log
finishes: true
flags:
  live: [-f, --follow, -w]

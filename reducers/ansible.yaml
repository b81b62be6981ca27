name: ansible
about: Ansible's plays and tasks
commands: [ansible-playbook]
syntax:
  ansible-playbook:
    values: -i --inventory -e --extra-vars -l --limit -t --tags --skip-tags -u --user -c --connection -f --forks
    guard: {only: []}
output: progress
finishes: true
flags:
  interactive: [--step]
  read: [--diff, -D]
  answer: [--list-hosts, --list-tasks, --list-tags]
detect: '(?:PLAY|TASK) \[.*\] \*{3}'
patterns:
  report: '^\S+ +: ok=\d+ +changed=\d'
  failure: '^(?:fatal|failed): \[|^ERROR! '
  warning: '^\[(?:DEPRECATION )?WARNING\]: '
  heading: '^(?:PLAY|TASK|RUNNING HANDLER) (?:\[.*\]|RECAP) \*+$'
  routine: '^(?:ok|skipping): \[[^\]]+\](?: => \(item=.*\))?$|^included: \S+ for '

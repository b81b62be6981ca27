name: terraform
about: Terraform and OpenTofu; a plan's changes are its answer
commands: [terraform|tofu init|plan|apply|destroy|validate]
syntax:
  terraform|tofu:
    longFlags: true
    guard:
      only: plan|validate
output: answer
finishes: true
detect: '\S+: (?:Refreshing state\.\.\.|Creation complete after|Still \w+ing\.\.\.)'
patterns:
  outcome: '^(?:Plan: \d+ to|Apply complete|Destroy complete|No changes\.)|^ {2}# \S.* (?:will be|must be) '
  failure: "^│ Error: "
  warning: "^│ Warning: "
  detail: '^│ +\S|^ *(?:[~-]|-/\+|\+/-) '
  routine: '^\S.*: (?:Refreshing state|Reading|Creating|Modifying|Destroying|Still \w+)\.\.\.|: (?:Read|Creation|Modifications|Destruction) complete after |^- (?:Finding|Installing|Reusing|Using previously)'

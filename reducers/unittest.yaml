name: unittest
about: Python's unittest and Django's test runner
commands: [unittest, django|django-admin|manage.py test, python* *manage.py test, "*runtests.py", python* *runtests.py]
output: tests
finishes: true
detect:
  - 'Ran \d+ tests? in [\d.]+s$'
  - '\w+ \([\w.]+\) \.\.\. (?:ok|FAIL|ERROR)$'
patterns:
  outcome: '^(?:Ran \d+ tests? in |OK(?: \(|$)|FAILED \()'
  failure: '^(?:ERROR|FAIL): \S+ \(|^\w+ \([\w.]+\) \.\.\. (?:ERROR|FAIL)$'
  detail: "^[-+?] "
  printed: '^Std(?:out|err):$'
  passed: ' \.\.\. ?ok$|^ok$'
  routine:
    - ' \.\.\. ?(?:OK|skipped .*|expected failure)$'
    - '^\w+ \([\w.]+\)$'
    - "^[.sx]+$|^[.sxEF]{10,}$"
    - '^(?:Creating|Destroying|Cloning|Using existing) test database|^Found \d+ test|^System check identified no issues|^Testing against Django|^Importing application '
    - "^(?:Operations to perform|Synchronizing apps without migrations|Running migrations):$"
    - '^ +(?:Applying \S+ OK|Creating tables?\b|Running deferred SQL|Synchronize unmigrated|Apply all migrations|No migrations to apply)'

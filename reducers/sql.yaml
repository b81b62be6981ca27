name: sql
about: psql, sqlite3, mysql and duckdb
commands: [psql|sqlite3|mysql|mariadb|duckdb]
syntax:
  psql:
    values: >-
      -c --command -d --dbname -f --file -v --set -L --log-file -o --output -F --field-separator -P --pset
      -R --record-separator -T --table-attr -h --host -p --port -U --username
  mysql|mariadb:
    values: -e --execute -D --database -h --host -P --port -u --user -S --socket -p?
  sqlite3|duckdb:
    values: -cmd -init -separator -newline -nullvalue -c -s
    longFlags: true
output: sql
finishes: true
flags:
  machine: [--csv, -csv, --html, -html, --xml, -ascii, -quote, --field-separator-zero, --record-separator-zero]

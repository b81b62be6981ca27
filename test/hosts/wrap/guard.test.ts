import { expect, it } from 'vitest';
import { scopeNeeded } from '../../../src/hosts/wrap/guard.js';
import { DEFAULT_SETTINGS } from '../../../src/settings/settings.js';

const widestScope = (line) => scopeNeeded(line, DEFAULT_SETTINGS);

it.each([
  'pytest -q tests/test_delete.py',
  'CI=1 uv run pytest 2>&1 | tail -50',
  'python3 -m pytest',
  'npm run build && npm test',
  'cargo build; echo done',
  'npm ci',
  'make -j4 check',
  'docker compose logs web',
  'timeout 60 go test ./...',
])('wraps anywhere: %s', (line) => expect(widestScope(line)).toBe('tools'));

it.each(['rg -n remove src', 'git log -5', 'git diff', 'ls -la', 'find . -name "*.ts"', 'kubectl get pods'])(
  'wraps only for a model: %s',
  (line) => expect(widestScope(line)).toBe('known'),
);

it.each([
  ...[
    'rm -rf build',
    'pytest && rm -rf x',
    'pytest | xargs rm',
    'pytest | tee log',
    'pytest | sh',
    'find . -delete',
    'fd -x rm',
  ],
  ...[
    'git push',
    'git branch -D old',
    'git checkout .',
    'git diff --output=f',
    'docker push image',
    'make clean',
    'npm uninstall x',
  ],
  ...[
    'npm run build:deploy',
    'dotnet publish',
    'psql -c "drop table t"',
    'sudo make',
    'ssh host pytest',
    'bash -c pytest',
  ],
  ...[
    'cd .. && ls',
    'export A=1; pytest',
    'source env.sh && pytest',
    'A=1; pytest',
    'pytest &',
    'for f in a; do pytest; done',
  ],
  ...[
    'pytest > log',
    'pytest $(touch x)',
    'A=$(touch x) pytest',
    'pytest <<E\nx\nE',
    'pytest "',
    'unknown-tool',
    'node script.js',
  ],
  ...["GIT_EXTERNAL_DIFF='rm x' git diff", 'PATH=. pytest', 'LD_PRELOAD=./a.so ls', "git -c diff.external='rm x' diff"],
  ...['git grep -Orm x', 'docker build --push .', 'tree -o f', 'dmesg -C', 'journalctl --rotate', 'gradle cleanTest'],
  ...['git status --porcelain', 'eslint --format json', 'rg --json x', 'cat a.js', 'npm run dev', 'echo hi', ''],
  ...['rclm run -- pytest', 'rclm recall 0123456789ab', 'RCLM_MODE=off pytest', 'true RCLM_MODE=off; pytest'],
])('never wraps: %s', (line) => expect(widestScope(line)).toBeUndefined());

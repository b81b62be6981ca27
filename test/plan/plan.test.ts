import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describePlan } from '../../src/plan/describe.js';
import { planLine } from '../../src/plan/plan.js';
import { DEFAULT_SETTINGS } from '../../src/settings/settings.js';

const plan = (line) => planLine(line, DEFAULT_SETTINGS);
const outputs = (line) =>
  plan(line)
    .parts.filter(({ echoes }) => !echoes)
    .map(({ output }) => output)
    .join(' ');

test.each([
  'CI=1 pytest -q',
  'cd app && pytest 2>&1',
  '/srv/.venv/bin/pytest',
  'uv run --with httpx pytest',
  'poetry run python -m pytest',
  'env -u X A=1 timeout -k 1 60 sudo -u app pytest',
  'time pytest',
  'caffeinate -i pytest',
  'caffeinate -dims -t 60 pytest',
  'sudo -iu app pytest',
  'uv run --no-group docs pytest',
  'uv tool run --from pytest==8 pytest',
  'stdbuf -oL pytest',
  'nice -n10 pytest',
  'xvfb-run -a -s "-screen 0 1x1x8" pytest',
  'python -X dev -mpytest tests',
  'coverage run --source app -m pytest',
  'docker run -it --rm --shm-size 1g -e A=1 image pytest',
  'docker compose -f ci.yml exec -T web pytest',
  'kubectl -n shop exec web -c app -- pytest',
  'bash -eo pipefail -c pytest',
  'pytest -k --help',
  "bash -lc 'cd x && pytest'",
  'ssh -p 22 host pytest -q',
  'docker compose run --rm -e A=1 web pytest',
  'pytest | cat | tee out.txt | grep -v DEBUG | sort | uniq | head -n 50 | tail -20',
  '(cd a; pytest) | tail',
  'for d in a b; do pytest "$d"; done',
])('%s is pytest', (line) => {
  expect(plan(line).family).toBe('pytest');
  expect(outputs(line)).toBe('tests');
});

test.each([
  ['npx --yes tsc --noEmit', 'diagnostics'],
  ['pnpm exec vitest run', 'tests'],
  ['git -C ../x --no-pager diff', 'diff'],
  ['git diff --stat', 'listing'],
  ['git diff -C --stat', 'listing'],
  ['git log -Sz -n10', 'history'],
  ['git log -L10,20:a.ts', 'read'],
  ['grep -rn -A10 x src', 'search'],
  ['grep -rnB20 x src', 'search'],
  ['grep -r -e -l src', 'search'],
  ['grep -r -- -c src', 'search'],
  ['grep -rl x src', 'listing'],
  ['git -c a=b grep -n x', 'search'],
  ['rg -tyaml x', 'search'],
  ['rg -l0 x', 'machine'],
  ['find . -size +1M', 'listing'],
  ['find . -name -z', 'listing'],
  ['find . -exec grep -n x {} +', 'search'],
  ['fd -e py -x cat', 'read'],
  ['gcc -DNDEBUG -MMD -c a.c', 'diagnostics'],
  ['make -Csrc/app test', 'progress'],
  ['alembic upgrade head', 'answer'],
  ['alembic upgrade head --sql', 'answer'],
  ['python run.py -m pytest', 'answer'],
  ['command -v pytest', 'answer'],
  ['hdfs dfs -cat /a.py', 'read'],
  ["su app -c 'cat a.py'", 'read'],
  ['tar -xOf a.tar a.py', 'read'],
  ['tar xzOf a.tgz a.py', 'read'],
  ['unzip -p a.zip a.py', 'read'],
  ['zstd -dc a.py.zst', 'read'],
  ['bzcat a.py.bz2', 'read'],
  ['zcat app.log.1.gz', 'log'],
  ['batcat -p a.py', 'read'],
  ['gsed -n 1,9p a.py', 'read'],
  ['gsed -i.bak s/a/b/ a.py; ls', 'listing'],
  ["grep -v '^#' a.py", 'read'],
  ["grep -vc '^#' a.py", 'answer'],
  ['grep -v DEBUG app.log', 'search'],
  ['pytest --help', 'prose'],
  ['cargo help build', 'prose'],
  ['man rsync | head -200', 'prose'],
  ['gh pr view 12', 'prose'],
  ['gh pr view 12 --json body -q .body', 'prose'],
  ['gh api repos/a/b/issues/1 --jq .body', 'prose'],
  ['gh pr view 12 --json files', 'json'],
  ['ollama run qwen "why?"', 'prose'],
  ['git diff | grep ^+', 'read'],
  ['git show HEAD:src/a.ts', 'read'],
  ['git status -sz', 'machine'],
  ['git status --porcelain=v2', 'machine'],
  ['git log --pretty=format:%h', 'machine'],
  ['kubectl get pods -ojson', 'json'],
  ['kubectl get pods -o yaml', 'machine'],
  ['rg --files src', 'listing'],
  ['find . -name "*.py" -exec cat {} +', 'read'],
  ['find . | xargs cat', 'read'],
  ['find . | xargs grep -n x', 'search'],
  ['docker exec web cat /etc/app.conf', 'read'],
  ['gsutil cat gs://bucket/a.py', 'read'],
  ['python -c "print(open(\'a.py\').read())"', 'read'],
  ['x=$(cat f); echo "$x"', 'read'],
  ['cat a.py | grep -A9 def', 'read'],
  ['tail -n 500 server.log', 'log'],
  ['sed -n 1,600p expected.out', 'read'],
  ['git show $(git rev-parse HEAD):a.ts', 'read'],
  ["perl -ne 'print if 1..600' a.ts", 'read'],
  ['while read -r l; do echo "$l"; done < a.ts', 'read'],
  ['tr -d x < a.ts', 'read'],
  ["grep -n '' a.ts", 'read'],
  ['cat a.ts | tee /dev/stderr | wc -l', 'read listing'],
  ['pytest | head -c 900', 'machine'],
  ['pytest | sort -z', 'machine'],
  ['pytest | grep -c FAILED', 'answer'],
  ['pytest | uniq -c', 'answer'],
  ['pytest | cat -n', 'answer'],
  ['pytest | head a.py', 'read'],
  ['pytest | cat - a.py', 'read'],
  ["cat > a.py <<'E'\nprint(1)\nE\npython a.py", 'answer'],
  ['sed -i s/a/b/ f && cat f && go test ./...', 'read tests'],
])('%s prints %s', (line, expected) => {
  expect(outputs(line)).toBe(expected);
});

test.each([
  ['pytest', false],
  ['cd a && pytest', false],
  ['pytest | tail', true],
  ['set -o pipefail; pytest | tail', false],
  ['pytest || true', true],
  ['pytest; echo done', true],
])('%s hides its status: %s', (line, hides) => {
  expect(plan(line).hidesStatus).toBe(hides);
});

test.each([
  ['npm test', true],
  ['npm run dev', false],
  ['npm run test:watch', false],
  ['tsc --watch', false],
  ['npm test -- --watch', false],
  ['docker compose -f a.yml logs web', true],
  ['docker compose logs -f web', false],
  ['tail -f app.log', false],
  ['pytest &', false],
  ['./unknown.sh', false],
])('%s is known to finish: %s', (line, finishes) => {
  expect(plan(line).finishes).toBe(finishes);
});

test.each([
  ['pytest "unclosed', 'does not parse'],
  ['vim a.py', 'interactive'],
  ['pytest --pdb', 'interactive'],
  ['rclm recall 0123456789ab | grep x', "rclm's own output"],
  [`${'env '.repeat(40)}pytest`, 'nests'],
])('%s stays exact', (line, reason) => {
  expect(describePlan(plan(line), DEFAULT_SETTINGS)).toMatchObject({
    strength: 'exact',
    reason: expect.stringContaining(reason),
  });
});

test('a leading assignment sets the mode, and the settings can leave a command alone', () => {
  expect(plan('RCLM_MODE=lossless pytest').mode).toBe('lossless');
  expect(plan('pytest # RCLM_MODE=off').mode).toBe('off');
  expect(plan('true RCLM_MODE=off; pytest').mode).toBe('off');
  expect(planLine('uv run pytest -q', { ...DEFAULT_SETTINGS, leaveAlone: ['pytest'] }).exactBecause).toContain(
    '"pytest"',
  );
});

test('any text is planned without an error', () => {
  const token = fc.constantFrom(
    ...'pytest cat git diff ssh bash -c env uv run -- | && ; ( ) { } $( ` " \' \\ > 2>&1 <<E \n E for in do done if then fi f() constructor __proto__ a=1 $x -n *'.split(
      ' ',
    ),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 30, size: 'max' }), (tokens) => {
      expect(describePlan(plan(tokens.join(' ')), DEFAULT_SETTINGS).reason).toMatch(/^The output /);
    }),
    { seed: 2027, numRuns: Number(process.env.RCLM_FUZZ_RUNS ?? 3000) },
  );
});

test('deep nesting is refused, not followed', () => {
  expect(plan(`${'( '.repeat(20_000)}ls${' )'.repeat(20_000)}`).exactBecause).toContain('does not parse');
});

test.each([
  ['bash deploy.sh', true],
  ['sh -e scripts/deploy.sh prod', true],
  ['bash bin/release', true],
  ['token=$(vault read app); echo "$token"', true],
  ['make release', false],
  ['bash other.sh', false],
])('%s: whether a listed command is left alone', (line, isLeftAlone) => {
  const leaveAlone = ['deploy.sh', 'release', 'vault read'];
  const { leftAlone, sealed } = planLine(line, { ...DEFAULT_SETTINGS, leaveAlone });
  expect([leftAlone, sealed]).toEqual([isLeftAlone, isLeftAlone]);
});

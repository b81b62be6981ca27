import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lines, shown, word } from '../reduce/support.js';

const SEEDED = { seed: 12, numRuns: Number(process.env.RCLM_FUZZ_RUNS ?? 40) };

/** How each runner prints a pass, a failure and its verdict. */
const RUNNERS = {
  'pytest -v': {
    pass: (name) => `tests/test_a.py::test_${name} PASSED [ 50%]\n`,
    mention: (name) => `tests/test_a.py::test_${name} FAILED [ 50%]\n`,
    report: (name, error) =>
      `______ test_${name} ______\n\n    def test_${name}():\n>       run()\nE       ValueError: ${error}\n\nshop/a.py:9: ValueError\n`,
    verdict: '=== 9 failed, 9 passed in 1.00s ===\n',
  },
  'python -m unittest': {
    pass: (name) => `test_${name} (t.T) ... ok\n`,
    report: (name, error) =>
      `${'='.repeat(70)}\nERROR: test_${name} (t.T)\n${'-'.repeat(70)}\nTraceback (most recent call last):\n  File "shop/a.py", line 9, in run\n    total()\nValueError: ${error}\n\n`,
    verdict: 'Ran 9 tests in 0.1s\n\nFAILED (errors=9)\n',
  },
  'go test -v': {
    pass: (name) => `=== RUN   Test${name}\n--- PASS: Test${name} (0.00s)\n`,
    mention: (name, error) => `=== RUN   Test${name}\n    a_test.go:9: ${error}\n--- FAIL: Test${name} (0.00s)\n`,
    verdict: 'FAIL\nFAIL\tshop\t0.01s\n',
  },
  'bats test': {
    pass: (name) => `ok 1 ${name} survives an error\n`,
    mention: (name, error) => `not ok 2 ${name}\n# (in test file a.bats, line 9)\n# ${error}\n`,
    verdict: '',
  },
  './checks': {
    pass: (name) => `[ PASS ] ${name} handles a failure\n`,
    mention: (name, error) => `[ FAIL ] ${name}\n    ${error}\n`,
    verdict: '9 passed, 9 failed\n',
  },
};

const WRAPPERS = {
  bare: (text) => text,
  'under a task runner': (text) => text.replace(/^(?=.)|^(?=\n)/gm, 'web:test: '),
  'in a CI log': (text) =>
    `##[group]Run tests\n##[endgroup]\n${text}##[error]Process completed with exit code 1.\n`.replace(
      /^(?=.|\n)/gm,
      '2027-01-02T10:00:00.0000000Z ',
    ),
};

/** `errors` has an error for each test that fails, by the test's number. */
function runOf(runner, count, errors) {
  const { pass, mention = () => '', report = () => '', verdict } = RUNNERS[runner];
  const progress = Array.from({ length: count }, (_, at) =>
    errors.has(at) ? mention(word(at), errors.get(at)) : pass(word(at)),
  );
  const reports = [...errors].sort(([a], [b]) => a - b).map(([at, error]) => report(word(at), error));
  return progress.join('') + reports.join('') + verdict;
}

describe.each(Object.keys(RUNNERS))('%s', (runner) => {
  test.each(Object.keys(WRAPPERS))('one failure among a thousand passes is shown, %s', (wrapper) => {
    const command = wrapper === 'bare' ? runner : './ci.sh';
    const check = (at) => {
      const text = shown(command, WRAPPERS[wrapper](runOf(runner, 1000, new Map([[at, 'the till is short']]))), {
        exit: 1,
      });
      expect(text).toContain(word(at));
      expect(text).toContain('the till is short');
      expect(text.length).toBeLessThan(1200);
    };
    fc.assert(fc.property(fc.nat(999), check), { ...SEEDED, numRuns: 4 });
  });

  test('every distinct cause is shown, the first 20 names too, and the counts add up', () => {
    const check = (causes) => {
      const errors = new Map(causes.map((cause, at) => [at * 2 + 40, `no ${word(cause + 5000)} in stock`]));
      const text = shown(runner, runOf(runner, causes.length * 2 + 60, errors), { exit: 1 });
      for (const error of errors.values()) expect(text).toContain(error);
      for (const at of [...errors.keys()].slice(0, 20)) expect(text).toContain(word(at));
      const counted = [...text.matchAll(/\[(\d+) more failed tests? with this same error/g)];
      const inMarks = counted.reduce((sum, [, count]) => sum + Number(count), 0);
      expect(inMarks + text.match(/ in stock/g).length).toBe(causes.length);
    };
    fc.assert(fc.property(fc.array(fc.nat(30), { minLength: 1, maxLength: 150, size: 'max' }), check), {
      ...SEEDED,
      numRuns: 10,
    });
  });

  test('one cause behind 200 failures costs no more than a tail', () => {
    const errors = new Map(Array.from({ length: 200 }, (_, at) => [at + 30, 'the till is short']));
    const text = shown(runner, runOf(runner, 260, errors), { exit: 1 });
    expect(text).toContain('199 more failed tests with this same error');
    expect(text.length).toBeLessThan(3000);
  });

  test('failures with other values are never called the same', () => {
    const errors = new Map(Array.from({ length: 30 }, (_, at) => [at + 30, `due 2026-${at + 10}-28`]));
    expect(shown(runner, runOf(runner, 90, errors), { exit: 1 })).not.toContain('same error');
  });

  test('a passing run is its verdict and one mark', () => {
    const text = shown(runner, runOf(runner, 300, new Map()));
    expect(text.match(/^\[\d+ passing (?:test|check)s/gm)).toHaveLength(1);
    expect(text.length).toBeLessThan(200);
  });
});

test('values on lines of only digits and punctuation tell failures apart', () => {
  const run = lines(
    12,
    (at) =>
      `--- FAIL: TestDue/case_${at} (0.00s)\n    a_test.go:6: mismatch (-want +got):\n        - 2026-${at}-28\n        + 2026-${at}-30`,
  );
  expect(shown('go test', `${run}FAIL\n`, { exit: 1 })).not.toContain('same error');
});

test("under a host's cap, the first failures stay and the rest are counted", () => {
  const errors = new Map(Array.from({ length: 200 }, (_, at) => [at, `no ${word(at + 5000)} in stock`]));
  const text = shown('go test -v', runOf('go test -v', 200, errors), { exit: 1, cap: 4000 });
  expect(text.length).toBeLessThan(3900);
  for (const error of [...errors.values()].slice(0, 20)) expect(text).toContain(error);
  const omitted = Number(/\[(\d+) failed tests omitted/.exec(text)[1]);
  expect(omitted + text.match(/ in stock/g).length).toBe(200);
});

test('a finding is shown only under its own file, and each rare code is shown', () => {
  const check = (files) => {
    const report = files.map(
      (codes, file) =>
        `/src/${word(file)}.js\n${codes.map((code, at) => `  ${file}:${at + 1}  error  Bad ${word(code)}  rule-${word(code)}\n`).join('')}\n`,
    );
    const text = shown('eslint .', `${report.join('')}✖ 9 problems (9 errors, 0 warnings)\n`, { exit: 1 });
    let heading = '';
    for (const line of text.split('\n')) {
      if (line.startsWith('/src/')) heading = line;
      const file = /^ *(\d+):\d+ +error/.exec(line)?.[1];
      if (file) expect(heading).toBe(`/src/${word(Number(file))}.js`);
    }
    for (const code of files.flat()) expect(text).toContain(`rule-${word(code)}`);
  };
  const codes = fc.array(fc.nat(70), { minLength: 1, maxLength: 8 });
  fc.assert(fc.property(fc.array(codes, { minLength: 1, maxLength: 60, size: 'max' }), check), SEEDED);
});

test('carets are never shown without their source line', () => {
  const check = (codes) => {
    const report = codes.map(
      (code, at) =>
        `error[E0${code + 100}]: mismatched ${word(code)}\n --> src/a.rs:${at + 1}:5\n  |\n${at + 1} |     total(${word(at)})\n  |     ^^^^^ expected \`${word(code)}\`, found \`${word(at)}\`\n  |\n${'  = note: a long explanation of the rule\n'.repeat(8)}\n`,
    );
    const rows = shown('cargo check', report.join(''), { exit: 101 }).split('\n');
    for (const [at, row] of rows.entries()) if (/^ +\| +\^/.test(row)) expect(rows[at - 1]).toMatch(/^\d+ \| +total/);
  };
  fc.assert(fc.property(fc.array(fc.nat(40), { minLength: 5, maxLength: 80, size: 'max' }), check), SEEDED);
});

test("the project's errors get their explanation before those in dependencies", () => {
  const errorIn = (folder, at) =>
    `${folder}/a.ts(${at},1): error TS${2000 + at}: Bad ${word(at)}.\n${`  Because of ${word(at)} and all that follows from it.\n`.repeat(12)}`;
  const report = Array.from({ length: 12 }, (_, at) => errorIn('node_modules/lib', at)).join('') + errorIn('src', 50);
  expect(shown('tsc', report, { exit: 2 })).toContain(`Because of ${word(50)}`);
});

test("a task runner's own patterns do not apply to what its task prints", () => {
  const changes = lines(40, (at) => `> limit_${word(at)} = 1`);
  expect(shown('npm run check', `\n> shop@1.0.0 check\n> ./compare\n\n${changes}`, { exit: 1 })).toContain(changes);
});

test('a line is routine only if all of it is known to be', () => {
  const checks = lines(80, (at) => `checking ${word(at)} integrity... ${at === 31 ? 'TORN, 3 rows lost' : 'ok'}`);
  expect(shown('make check', checks, { exit: 2 })).toContain('TORN, 3 rows lost');
});

test("lines that the agent picked from a CI log are not taken for the runner's echo of a script", () => {
  const errors = lines(40, (at) => `2027-01-02T10:00:00.0000000Z error: no ${word(at)} in stock`);
  const text = shown(
    'gh run view 1 --log | grep -i error',
    `2027-01-02T10:00:00.0000000Z ##[group]Run make -Werror\n${errors}`,
  );
  for (let at = 0; at < 40; at++) expect(text).toContain(`no ${word(at)} in stock`);
});

test("a checker's diff in a CI log stays whole, whatever its lines say", () => {
  const hunk = 'Diff in /src/a.rs:9:\n fn stop() {\n-    log("Warning: x failed: {}", e);\n+    log("error: x");\n }\n';
  const log = WRAPPERS['in a CI log'](lines(300, (at) => `   Compiling ${word(at)} v1.0.0`) + hunk);
  expect(shown('gh run view 1 --log-failed', log)).toContain(hunk);
});

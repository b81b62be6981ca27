// The ways in which an output reducer shows something short, plausible and wrong.
import { describe, expect, it } from 'vitest';
import { HAS_PROC } from '../support/programs.js';
import { createRepository, seq } from '../support/repository.js';
import { createSandbox, recallId } from '../support/sandbox.js';

async function expectReference(box, line) {
  const [shown, reference] = await Promise.all([box.run(line), box.bash(line)]);
  expect(shown).toEqual(reference);
}

describe('an invented verdict', () => {
  it('shows the import error and the count that the tool printed', async () => {
    const box = createSandbox();
    box.fake('pytest', 'seq 3000; echo "E   ImportError: gone"; echo "1 error in 0.1s"; exit 2');
    const { stdout, status } = await box.run('pytest');
    expect(status).toBe(2);
    expect(stdout).toMatch(/E {3}ImportError: gone\n1 error in 0.1s\n\[rclm shortened/);
    expect(stdout).not.toMatch(/passed|no tests/i);
  });
});

describe('silent truncation, lost diagnostics', () => {
  it.each(['', 'exec 2>&1; '])('keeps a fatal line from standard error: %j', async (merge) => {
    const { stdout, stderr } = await createSandbox().run(`${merge}seq 4000; echo "fatal: disk" >&2; seq 4000; exit 1`);
    expect(merge ? stdout : stderr).toContain('fatal: disk\n');
  });

  it('accounts for every line', async () => {
    const { stdout } = await createSandbox().run('seq 9000');
    const omitted = [...stdout.matchAll(/^\[(\d+) (?:similar )?lines? omitted/gm)].reduce(
      (sum, [, count]) => sum + Number(count),
      0,
    );
    expect(omitted).toBeGreaterThan(0);
    expect(stdout.match(/^\d+$/gm).length + omitted).toBe(9000);
  });
});

describe('diffs that hide changes', () => {
  it('shows lines that look like headers, a line ending and a mode change', async () => {
    const box = await createRepository();
    await box.bash(String.raw`sed -i.old '/00$/s/$/ edited/' f; rm f.old; printf '++ x\n-- y\nz\r\n' >> f; chmod +x f`);
    const { stdout } = await box.run('git diff');
    expect(stdout).toContain('+++ x\n+-- y\n+z\r\n');
    expect(stdout).toContain('100755');
    expect(stdout.match(/^\+\d+ edited$/gm)).toHaveLength(50);
  });
});

describe('file reads that are not the file', () => {
  it('gives a chosen range whole', async () => {
    const box = await createRepository();
    expect((await box.run('sed -n 100,4000p f')).stdout).toBe(seq(4000, 100));
  });

  it('keeps every byte of source', async () => {
    const box = createSandbox();
    const source = 'g="a/*"\n\n\t# c  \ntoken == ""\nx\nx\n'.repeat(900);
    box.write('a.js', source);
    expect((await box.run('cat a.js')).stdout).toBe(source);
  });
});

describe('"unchanged" for content that this context does not have', () => {
  it('gives a file whole to another agent and after a compaction, and shows an edit that keeps its time', async () => {
    const box = createSandbox();
    const text = seq(300).replaceAll('\n', ' is a line of some source file\n');
    box.write('g', text);
    const read = async (...flags) => (await box.rclm(['run', ...flags, '-c', 'cat g'])).stdout;
    for (const flags of [[], [], ['--session', 'a'], ['--session', 'b']]) expect(await read(...flags)).toBe(text);
    await box.rclm(['reduce', '--jsonl'], { input: '{"kind":"compaction","session":"a"}\n' });
    expect(await read('--session', 'a')).toBe(text);
    await box.bash("cp -p g o; sed 's/^7 is/8 as/' o > g; touch -r o g");
    expect(await read('--session', 'a')).toContain('8 as a line');
  });
});

describe('search results dropped or misattributed', () => {
  it('reports odd names, hidden files and binary files', async () => {
    const box = await createRepository();
    await box.bash(String.raw`echo 'k::v' > 'a:1:b'; printf 'k\0' > bin; echo k > .h; mkdir -p deep/folder`);
    box.write('deep/folder/many.txt', seq(300).replaceAll('\n', ' k\n'));
    const { stdout, stderr } = await box.run('grep -rn k . --exclude-dir=.git');
    expect(stdout).toMatch(/a:1:b:1:k::v|a:1:b:?\n\s*1:k::v/);
    expect(stdout).toMatch(/\.h:?\s*1:k\n/);
    expect(stdout + stderr).toMatch(/\.\/bin\b.*matches/);
  });
});

describe('machine-readable output is altered', () => {
  it('prints nothing for a clean tree, and NUL-separated names exactly', async () => {
    const box = await createRepository();
    expect(await box.run('git status --porcelain')).toMatchObject({ stdout: '', stderr: '' });
    await box.bash('touch n{1..900}');
    await expectReference(box, 'git status -sz');
  });

  it('keeps large JSON whole and valid unless a model is known to read it', async () => {
    const box = createSandbox();
    const rows = Array.from({ length: 2000 }, (_, id) => ({ id, name: `item ${id}` }));
    box.write('rows', JSON.stringify(rows, null, 2));
    box.fake('api', 'cat rows');
    for (const flags of [[], ['--reduce', '--may-be-parsed']])
      expect(JSON.parse((await box.rclm(['run', ...flags, '--', 'api', '--json'])).stdout)).toEqual(rows);
    expect((await box.rclm(['run', '--reduce', '--', 'api', '--json'])).stdout).toContain(' recall ');
  });
});

describe('listings that omit what exists', () => {
  it('shows dull names, modes and link targets', async () => {
    const box = await createRepository();
    await box.bash("mkdir build node_modules; touch .env 'a b' n{1..30}; ln -s gone l");
    const { stdout } = await box.run('ls -lA');
    for (const text of ['build', 'node_modules', '.env', 'a b', 'l -> gone', 'drwx', '-rw-'])
      expect(stdout).toContain(text);
  });
});

describe('recall does not return what was cut', () => {
  it('gives every line back, also when the recall itself is wrapped', async () => {
    const box = createSandbox();
    const { stdout } = await box.run('seq 900000');
    const command = /: (rclm recall \w+)\]/.exec(stdout)[1];
    expect((await box.run(command)).stdout === seq(900_000)).toBe(true);
    expect((await box.run(`${command} --lines 450000-459999`)).stdout).toBe(seq(459_999, 450_000));
  });

  it('says what to do about an id that is gone', async () => {
    const { status, stderr } = await createSandbox().rclm(['recall', '0123456789ab']);
    expect(status).toBe(1);
    expect(stderr).toMatch(/expired.*Run the command again/);
  });
});

describe('another locale, or data shaped like structure', () => {
  it('lists files whatever the dates look like', async () => {
    const box = createSandbox();
    box.fake('ls', 'echo total 0; for n in {1..200}; do echo "-rw-r--r-- 1 t t 0 02 avr. 10.15 n$n"; done');
    const { stdout } = await box.run('ls -l --time-style="+%d avr. %H.%M"');
    expect(stdout.match(/\bn\d+\b/g).length).toBeGreaterThan(100);
  });

  it("never fuses two commands' lines", async () => {
    const box = await createRepository();
    await box.bash('for n in {1..40}; do git commit -q --allow-empty -m "change $n"; done; touch n{1..200}');
    expect((await box.run('git log; echo MARK; git status')).stdout).toMatch(/^MARK$/m);
  });
});

describe('the agent distrusts the output and retries', () => {
  it('answers every rerun with real hits, and has a bypass', async () => {
    const box = await createRepository();
    const line = 'grep -n 1 f';
    for (let run = 0; run < 3; run++) expect((await box.run(line)).stdout).toMatch(/^1:1\n/m);
    const { stdout } = await box.bash(line);
    expect((await box.rclm(['run', '--raw', '-c', line])).stdout).toBe(stdout);
    expect((await box.run(`rclm run --raw -- ${line}`)).stdout).toBe(stdout);
    expect((await box.run(`RCLM_MODE=off ${line}`)).stdout).toBe(stdout);
  });
});

describe('bytes that are not tidy UTF-8', () => {
  it('passes through what does not decode', async () => {
    expect((await createSandbox().run(String.raw`printf 'a\377\0b\r\n'`)).bytes.toString('hex')).toBe('61ff00620d0a');
  });

  it('cuts between characters', async () => {
    const { stdout } = await createSandbox().run(`node -p "'語'.repeat(99999)"`);
    expect(stdout).toMatch(/^語+/);
    expect(stdout).not.toContain('\ufffd');
  });

  it('recalls undecodable bytes exactly', async () => {
    const box = createSandbox();
    const line = String.raw`seq 9000; printf '\377\376\r\n'; seq 9000`;
    const { bytes } = await box.rclm(['recall', recallId((await box.run(line)).stdout)]);
    expect(bytes.equals((await box.bash(line)).bytes)).toBe(true);
  });

  it.runIf(HAS_PROC)('keeps such bytes in arguments and variables', async () => {
    const line = String.raw`V=$'\xfe%' rclm run -- sh -c 'printf %s "$0$1$V"' $'\xff\\\'' $'\xfd\\\''`;
    expect((await createSandbox().bash(line)).bytes.toString('hex')).toBe('ff5c27fd5c27fe25');
  });
});

describe('the output grows', () => {
  it.each(['ls', 'git status -sb', 'true', 'printf x'])('%s equals the reference', async (line) => {
    await expectReference(await createRepository(), line);
  });
});

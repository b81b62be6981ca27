// Runs the built command as a host does, in a scratch home that is removed after the test.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');
export const RCLM = join(ROOT, 'dist/rclm.js');

export interface RunOptions {
  /** Added to the sandbox's environment; undefined removes a variable. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string | Buffer;
}

export interface Result {
  /** As a shell reports it, but null for a signal. */
  status: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  /** Standard output, undecoded. */
  bytes: Buffer;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Resolves with both streams so far, once they match. */
  waitFor(pattern: RegExp): Promise<string>;
  result: Promise<Result>;
}

export type Sandbox = ReturnType<typeof createSandbox>;

/** Call it inside a test or `beforeEach`. `rclm` and the fake tools are on its PATH. */
export function createSandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'rclm-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const [home, bin, cwd, tmp] = ['home', 'bin', 'project', 'tmp'].map((name) => {
    mkdirSync(join(root, name));
    return join(root, name);
  });
  symlinkSync(RCLM, join(bin, 'rclm'));
  const env: NodeJS.ProcessEnv = {
    HOME: home,
    TMPDIR: tmp,
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    SHELL: 'bash',
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 't',
    GIT_AUTHOR_EMAIL: 't@example.com',
    GIT_COMMITTER_NAME: 't',
    GIT_COMMITTER_EMAIL: 't@example.com',
  };

  /** Starts a program and leaves its standard input open. */
  function start([program, ...args]: string[], options: RunOptions = {}): Running {
    // As hosts do, it gives the program a process group of its own.
    const child = spawn(program, args, { cwd: options.cwd ?? cwd, env: { ...env, ...options.env }, detached: true });
    const out: Buffer[] = [];
    const err: Buffer[] = [];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.stdin.on('error', () => {});
    const result = new Promise<Result>((done, fail) => {
      child.on('error', fail).on('close', (status, signal) => {
        const bytes = Buffer.concat(out);
        done({ status, signal, bytes, stdout: bytes.toString(), stderr: Buffer.concat(err).toString() });
      });
    });
    const soFar = () => Buffer.concat([...out, ...err]).toString();
    const waitFor = (pattern: RegExp) => until(() => pattern.test(soFar())).then(soFar);
    return { child, result, waitFor };
  }

  function exec(argv: string[], options: RunOptions = {}): Promise<Result> {
    const { child, result } = start(argv, options);
    child.stdin.end(options.input);
    return result;
  }

  /** Writes a file, relative to the project, and returns its path. */
  function write(name: string, content: string | Buffer, mode?: number): string {
    const path = resolve(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  return {
    root,
    home,
    bin,
    cwd,
    tmp,
    env,
    state: join(home, '.local/state/rclm'),
    config: join(home, '.config/rclm'),
    start,
    exec,
    write,
    read: (name: string) => readFileSync(resolve(cwd, name), 'utf8'),
    rclm: (args: string[], options?: RunOptions) => exec(['rclm', ...args], options),
    /** `rclm run -c LINE`, started directly and read on two descriptors. */
    run: (line: string, options?: RunOptions) => exec(['rclm', 'run', '-c', line], options),
    /** The reference, and the way to get a shell's pipes and redirects. */
    bash: (line: string, options?: RunOptions) => exec(['bash', '--norc', '-c', line], options),
    /** Puts a bash script on the PATH as a stand-in for a tool. */
    fake: (name: string, script: string) => write(join(bin, name), `#!/usr/bin/env bash\n${script}\n`, 0o755),
  };
}

/** Polls until `check` holds, and fails after 40 seconds. */
export async function until(check: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 40_000; !(await check()); ) {
    if (Date.now() > deadline) throw new Error(`still false: ${check}`);
    await new Promise((wake) => setTimeout(wake, 20));
  }
}

/** The id in the last recall note of an output. */
export function recallId(shown: string): string {
  const id = [...shown.matchAll(/ recall ([0-9a-f]{12,})/g)].at(-1)?.[1];
  if (!id) throw new Error(`no recall note in:\n${shown.slice(-2000)}`);
  return id;
}

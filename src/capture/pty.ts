// Runs a command on a pseudo-terminal of its own.
import { chmodSync, readSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { attempt } from '../attempt.js';
import { endingBy, type Launch } from './launch.js';
import type { Channel } from './piped.js';
import type { Ending } from './request.js';
import type { Running } from './supervise.js';

/** The part of node-pty that is used. Its own types are absent wherever it could not be built. */
interface Terminal {
  pid: number;
  fd: number;
  _socket: Readable;
  onData(listener: (data: Buffer) => void): void;
  onExit(listener: (end: { exitCode: number; signal?: number }) => void): void;
  write(data: Buffer | string): void;
  resize(columns: number, rows: number): void;
  pause(): void;
  resume(): void;
}

const END_OF_INPUT = '\x04';
const MAX_BACKLOG_BYTES = 1024 * 1024;
/** A terminal gives 4 kB at a time, and holds far less than this many reads. */
const MAX_LAST_READS = 256;

/** Starts the command. Undefined where node-pty is not built, or cannot start one. */
export function openTerminal({ argv: [program = '', ...args], env, cwd }: Launch): Terminal | undefined {
  attempt(makeHelperRunnable);
  const options = { env, cwd, name: env.TERM, encoding: null, cols: 120, rows: 40 };
  return attempt(() => require('node-pty').spawn(program, args, options));
}

/** On macOS node-pty starts every command through this program, which its package installs without the run bit. */
function makeHelperRunnable(): void {
  const folder = dirname(require.resolve('node-pty/package.json'));
  const helper = join(folder, 'prebuilds', `${process.platform}-${process.arch}`, 'spawn-helper');
  if ((statSync(helper).mode & 0o100) === 0) chmodSync(helper, 0o755);
}

/** With `stdin`, what is typed or piped to this process goes to the terminal. */
export function followTerminal(terminal: Terminal, { consumer, outlet }: Channel, stdin?: NodeJS.ReadStream): Running {
  const disconnect = stdin && connectInput(terminal, stdin);
  if (!stdin) terminal.write(END_OF_INPUT);
  let backlog = 0;
  onAllData(terminal, (data) => {
    consumer.push(data);
    backlog += data.length;
    if (backlog > MAX_BACKLOG_BYTES) terminal.pause();
    outlet.drained().then(() => {
      backlog -= data.length;
      if (backlog === 0) terminal.resume();
    });
  });
  const ending = new Promise<Ending>((done) => {
    terminal.onExit(({ exitCode, signal }) => {
      const [name] = Object.entries(constants.signals).find(([, number]) => number === signal) ?? [];
      done(name ? endingBy(name as NodeJS.Signals) : { status: exitCode });
    });
  });
  const result = ending.then(async (ended) => {
    const id = consumer.end(ended, 0);
    await outlet.drained();
    disconnect?.();
    return { ...ended, id };
  });
  return { pid: terminal.pid, hasOwnTerminal: true, consumers: [consumer], ending, result };
}

/** node-pty closes the terminal soon after the command's end, even with output still unread, so that is read first. */
function onAllData(terminal: Terminal, listener: (data: Buffer) => void): void {
  terminal.onData(listener);
  const socket = terminal._socket;
  const destroy = socket.destroy.bind(socket);
  socket.destroy = (error) => {
    // Reading emits what a paused stream has buffered.
    while (socket.readableLength > 0 && socket.read() !== null);
    try {
      for (let reads = 0; reads < MAX_LAST_READS && !socket.destroyed; reads++) {
        const chunk = Buffer.allocUnsafe(4096);
        const length = readSync(terminal.fd, chunk);
        if (length === 0) break;
        listener(chunk.subarray(0, length));
      }
    } catch {
      // An empty terminal answers with EIO or EAGAIN.
    }
    return destroy(error);
  };
}

function connectInput(terminal: Terminal, stdin: NodeJS.ReadStream): () => void {
  const { stdout } = process;
  const resize = (): void => terminal.resize(stdout.columns || 120, stdout.rows || 40);
  resize();
  stdout.on('resize', resize);
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.on('data', (data: Buffer) => terminal.write(data)).on('end', () => terminal.write(END_OF_INPUT));
  return () => {
    stdout.off('resize', resize);
    if (stdin.isTTY) stdin.setRawMode(false);
    stdin.destroy();
  };
}

import { closeSync, read, readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';

const CHUNK_BYTES = 64 * 1024;
/** After the command's exit: how long a straggler such as `>(tee log)` may take, and the most that a pipe can hold. */
const STRAGGLER_MS = 100;
const PIPE_CAPACITY = 1024 * 1024;
const POLL_MS = 5;

const pause = (): Promise<void> => new Promise((wake) => setTimeout(wake, POLL_MS));

/** Reads a pipe into one reused buffer, so that memory stays flat however much comes. */
export class PipeReader {
  /** Whether every writer has closed it. */
  hasEnded = false;
  private readonly buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  /** Absent under Bun, whose sockets cannot read a pipe. It is asked again and again instead. */
  private readonly socket?: Socket;
  private deliver?: (length: number) => void;
  private afterExit?: { deadline: number; bytesLeft: number };

  constructor(readonly fd: number) {
    if (process.versions.bun) return;
    const callback = (length: number): boolean => {
      this.deliver?.(length);
      return false;
    };
    // Half open, it is not destroyed at the pipe's end: destroying a socket sets up `process.stderr`, which is slow.
    const options = { fd, allowHalfOpen: true, onread: { buffer: this.buffer, callback } };
    this.socket = new Socket(options as SocketConstructorOpts);
    const end = (): void => {
      this.hasEnded = true;
      this.deliver?.(0);
    };
    this.socket.on('end', end).on('error', end);
  }

  /** The next chunk, valid until the next call. Undefined at the end, or soon after `commandExited`. */
  async read(): Promise<Buffer | undefined> {
    let length = 0;
    if (!this.hasEnded && !this.afterExit) length = await (this.socket ? this.listen(this.socket) : this.poll());
    if (length === 0) length = await this.readLeftovers();
    return length > 0 ? this.buffer.subarray(0, length) : undefined;
  }

  /** A background job may keep the pipe open for ever, so from here on its end is not waited for. */
  commandExited(): void {
    this.afterExit = { deadline: Date.now() + STRAGGLER_MS, bytesLeft: PIPE_CAPACITY };
    this.socket?.pause();
    this.deliver?.(0);
  }

  close(): void {
    if (this.socket) this.socket.destroy();
    else closeSync(this.fd);
  }

  private listen(socket: Socket): Promise<number> {
    return new Promise((deliver) => {
      this.deliver = deliver;
      socket.resume();
    });
  }

  private async poll(): Promise<number> {
    while (!this.afterExit) {
      const length = await new Promise<number | undefined>((done) => {
        read(this.fd, this.buffer, 0, CHUNK_BYTES, null, (error, count) => done(error ? undefined : count));
      });
      this.hasEnded = length === 0;
      if (length !== undefined) return length;
      await pause();
    }
    return 0;
  }

  private async readLeftovers(): Promise<number> {
    const { afterExit } = this;
    while (afterExit && !this.hasEnded && afterExit.bytesLeft >= 0) {
      const isLate = Date.now() > afterExit.deadline;
      try {
        const length = readSync(this.fd, this.buffer);
        this.hasEnded = length === 0;
        if (isLate) afterExit.bytesLeft -= length;
        return length;
      } catch {
        if (isLate) break;
        await pause();
      }
    }
    return 0;
  }
}

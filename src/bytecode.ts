// Keeps what V8 compiled of a bundle, which spares later starts most of the parsing.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { dataFolder, fallbackStateFolder } from './folders.js';

/** Bytecode fits one build of Node. */
const SUFFIX = `.${process.version}-${process.platform}-${process.arch}`;

/** Undefined unless a file holds whole bytecode for exactly this source. */
export function readBytecode(bundle: string, source: Buffer): Buffer | undefined {
  for (const path of placesFor(bundle)) {
    try {
      const bytecode = existsSync(path) && unpack(readFileSync(path), source);
      if (bytecode) return bytecode;
    } catch {
      // Another user's file.
    }
  }
  return undefined;
}

/** `compile` is called only once a place has proved writable, since a sandbox would pay for it at every start. */
export function writeBytecode(bundle: string, source: Buffer, compile: () => Buffer): void {
  for (const path of placesFor(bundle)) {
    const draft = `${path}.${process.pid}.tmp`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
      writeFileSync(draft, '', { mode: 0o644 });
    } catch {
      continue;
    }
    try {
      writeFileSync(draft, pack(source, compile()));
      renameSync(draft, path);
    } catch {
      rmSync(draft, { force: true });
    }
    return;
  }
}

/**
 * Bytecode runs as the user, also outside a sandbox. So it is kept only beside code that does the same: the bundle
 * itself, or else the launcher. It is never in the state folder, the temp folder or the project.
 */
function* placesFor(bundle: string): Generator<string> {
  const name = basename(bundle) + SUFFIX;
  yield join(dirname(bundle), 'bytecode', name);
  const shared = join(dataFolder(), 'bytecode', name);
  if (!isOpenToSandboxes(shared)) yield shared;
}

function isOpenToSandboxes(path: string): boolean {
  try {
    const open = ['/tmp', dirname(fallbackStateFolder()), process.cwd()];
    return !path.startsWith(sep) || open.some((folder) => path.startsWith(join(folder, sep)));
  } catch {
    // The working directory has been deleted.
    return true;
  }
}

// V8 checks only the source's length, and crashes on damaged bytecode. Comparing copies catches both, and is quicker
// than a hash, for which `node:crypto` would have to load.
const pack = (source: Buffer, bytecode: Buffer): Buffer => Buffer.concat([source, bytecode, bytecode]);

function unpack(file: Buffer, source: Buffer): Buffer | undefined {
  const middle = (file.length + source.length) >> 1;
  const bytecode = file.subarray(source.length, middle);
  const isWhole = bytecode.length > 0 && bytecode.equals(file.subarray(middle));
  return isWhole && source.equals(file.subarray(0, source.length)) ? bytecode : undefined;
}

// Loads a built file, with the bytecode that an earlier start saved for it.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { readBytecode, writeBytecode } from './bytecode.js';

/** Bytecode holds only the functions that have run. Saving it again now and then adds those that other calls need. */
const CHANCE_TO_SAVE_AGAIN = 1 / 50;

export function loadBundle<Exports>(bundle: string): Exports {
  const source = readFileSync(bundle);
  const isV8 = !process.versions.bun;
  const cachedData = isV8 ? readBytecode(bundle, source) : undefined;
  const code = `(function(module,exports,require,__dirname){${source}\n})`;
  const script = new Script(code, { filename: bundle, cachedData });
  const loaded = { exports: {} as Exports };
  script.runInThisContext()(loaded, loaded.exports, require, dirname(bundle));

  const isSaved = cachedData && !script.cachedDataRejected;
  if (isV8 && (!isSaved || Math.random() < CHANCE_TO_SAVE_AGAIN)) {
    process.setMaxListeners(0);
    process.on('exit', () => writeBytecode(bundle, source, () => script.createCachedData()));
  }
  return loaded.exports;
}

import { join } from 'node:path';
import { stateFolder } from '../folders.js';
import type { Layer } from './compile.js';
import { describes, type FolderRecord, readRecord, recordFile, writeRecord } from './folder-record.js';
import type { Scope } from './parse.js';
import type { Source } from './sources.js';

declare const RCLM_VERSION: string;

interface CachedLayer extends FolderRecord {
  layer: Layer;
}

/** Compiles a folder's files, unless this release has compiled the same text before. */
export function cachedLayer(env: NodeJS.ProcessEnv, folder: string, files: Source[], scope: Scope): Layer {
  if (files.length === 0) return { overrides: [], rules: [], problems: [] };
  const file = recordFile(join(stateFolder(env), 'compiled-v3', scope), folder);
  const cached = readRecord<CachedLayer>(file, RCLM_VERSION);
  if (cached && describes(cached, files)) return cached.layer;

  const { compileLayer }: typeof import('./compile.js') = require('./compile.js');
  const record: CachedLayer = { version: RCLM_VERSION, files, layer: compileLayer(folder, files, scope) };
  try {
    writeRecord(file, record);
  } catch {
    // Where state cannot be written, each start compiles again.
  }
  return record.layer;
}

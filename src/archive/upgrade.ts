import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { describeFile, readRecord, recordName } from './layout.js';
import { changeTimeOf, removeFile, writePrivateFile } from './private-files.js';

/** Rewrites each record of version 1, whose command may hold a secret. The new record keeps the age of the old. */
export function upgradeRecords(folder: string): void {
  for (const name of readdirSync(folder)) {
    const file = describeFile(folder, name);
    if (file?.run?.version !== 1) continue;
    const path = join(folder, recordName(file.output, file.run.time, file.run.id));
    attempt(() => {
      const time = new Date(changeTimeOf(file.path));
      const record = readRecord(file);
      if (record) {
        writePrivateFile(path, JSON.stringify(record));
        utimesSync(path, time, time);
      }
      removeFile(file.path);
    });
  }
}

import { statSync } from 'node:fs';
import { HOSTS } from '../all.js';
import { corpus } from './corpus.js';
import { isDatabase, type Query, readDatabase } from './database.js';
import { describeUnknown } from './describe-unknown.js';
import { Conversations, type Format } from './format.js';
import { type Fields, isFields, parseJson } from './json.js';
import { MAX_RECORD_BYTES, readLines } from './lines.js';
import type { Transcript } from './transcript.js';

async function loadFormats(): Promise<Format[]> {
  const loaded = await Promise.all(HOSTS.flatMap(({ transcripts }) => transcripts?.format() ?? []));
  const formats = [corpus, ...loaded.map(({ format }) => format)];
  return formats.sort((a, b) => Number(a.isAskedLast ?? false) - Number(b.isAskedLast ?? false));
}

export interface FileOutcome {
  /** Lines that are not a JSON object, such as a half-written last one. */
  damagedLines: number;
  /** Why the file was not read, or not to its end. */
  problem?: string;
}

/** Yields a file's conversations one by one, and notes in `outcome` what it could not read. It never throws. */
export async function* readTranscripts(
  path: string,
  outcome: FileOutcome,
  onRead: (bytes: number) => void = () => {},
): AsyncGenerator<Transcript> {
  const formats = await loadFormats();
  if (!isDatabase(path)) return yield* readText(path, formats, outcome, onRead);
  try {
    yield* readDatabase(path, (query) => conversationsIn(query, formats));
    onRead(statSync(path).size);
  } catch (error) {
    outcome.problem = (error as Error).message;
  }
}

function* conversationsIn(query: Query, formats: readonly Format[]): Generator<Transcript> {
  const tables = Array.from(query("SELECT name FROM sqlite_schema WHERE type = 'table'"), ({ name }) => name);
  const format = formats.find(({ database }) => database?.tables.every((table) => tables.includes(table)));
  if (!format?.database) throw new Error('unknown format: an SQLite database of no known host');
  const conversations = new Conversations(format);
  const take = format.open(conversations);
  for (const record of format.database.records(query)) {
    take(record);
    yield* conversations.takeEnded();
  }
}

async function* readText(
  path: string,
  formats: readonly Format[],
  outcome: FileOutcome,
  onRead: (bytes: number) => void,
): AsyncGenerator<Transcript> {
  let reader: { conversations: Conversations; take(record: Fields): void } | undefined;
  let damagedLines = 0;
  const take = (record: Fields): void => {
    const format = reader ? undefined : formats.find(({ recognises }) => recognises(record));
    if (format) {
      const conversations = new Conversations(format);
      reader = { conversations, take: format.open(conversations) };
    }
    reader?.take(record);
  };

  // Until a line is recognised, the file may be one document spread over many lines.
  let document = '';
  try {
    for await (const line of readLines(path, onRead)) {
      const record = parseJson(line);
      if (isFields(record)) take(record);
      else if (line.trim() !== '') damagedLines++;
      if (reader) yield* reader.conversations.takeEnded();
      document = reader ? '' : `${document}${line}\n`;
      if (document.length > MAX_RECORD_BYTES) throw new Error(`no known record in ${MAX_RECORD_BYTES >> 20} MiB`);
    }
  } catch (error) {
    outcome.problem = (error as Error).message;
  }

  if (reader) outcome.damagedLines += damagedLines;
  else {
    // A host's export may print a line before its JSON.
    const whole = parseJson(document.slice(Math.max(0, document.search(/^\ufeff?\{/m))));
    if (isFields(whole)) take(whole);
    if (!reader && document.trim() !== '') outcome.problem ??= `unknown format: ${describeUnknown(document)}`;
  }
  reader?.conversations.end();
  yield* reader?.conversations.takeEnded() ?? [];
}

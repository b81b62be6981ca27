// Records of many lines: the documents of a YAML stream, `kubectl describe`, the changes of a Terraform plan.
// Each keeps its name and its odd lines first, then all that sets it apart from the first record of its kind.
import { groupBy } from '../../group-by.js';
import type { Block, Form, Tier } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { sizeOf } from '../../select/forms.js';
import { whole } from '../blocks.js';
import { findOdd, isRare } from '../odd.js';
import type { Finder, Reader } from '../reader.js';
import { differencesForm, keyOf, nameForm } from './forms.js';
import { type NamedRecord, recordRunsIn, startsResourceChange } from './shapes.js';

/** So many records with an odd line, and so many that are being destroyed, are named whatever the budget. */
const SURE = { odd: 8, urgent: 30 };
const MAX_ODD_LINES_OF_A_RECORD = 10;
/** An example is shown whole along with any record that is told by it, so it must be small. */
const MAX_EXAMPLE_SIZE = 4000;

/** Less than this is shown whole in any case. */
const MIN_SIZE = 6000;

export const recordReader: Reader = {
  type: 'records',
  wrapping: 'terminal',
  read(lines) {
    const records = recordRunsIn(lines).flat();
    const kinds = [...groupBy(records, ({ kind }) => kind).values()];
    const oddLines = oddLinesOf(kinds);
    const urgent = records.filter(({ isUrgent }) => isUrgent).slice(0, SURE.urgent);
    const sure = new Set([...[...oddLines.keys()].slice(0, SURE.odd), ...urgent]);
    const tierOf = (record: NamedRecord): Tier => (sure.has(record) ? 'needed' : 'should');

    const blocks = new Map(kinds.flatMap((kind) => readKind(kind, oddLines, tierOf)));
    const inOrderOfPreference = new Set([...oddLines.keys(), ...records]);
    return { blocks: [...inOrderOfPreference].map((record) => blocks.get(record) as Block), budget: 'answer' };
  },
};

export const recordFinder: Finder = {
  reader: recordReader,
  find: (lines) =>
    sizeOf(lines) < MIN_SIZE ? [] : recordRunsIn(lines).map((run) => run.flatMap((record) => record.lines)),
};

/** A plan's changes read like source, but no file has their headings. */
export const planFinder: Finder = {
  reader: recordReader,
  find: (lines, context) => (lines.some(startsResourceChange) ? recordFinder.find(lines, context) : []),
};

/** The records that have odd lines, oddest first. A line is compared with those of its key, in records of its kind. */
function oddLinesOf(kinds: readonly NamedRecord[][]): Map<NamedRecord, Line[]> {
  const odd = kinds.flatMap((records) => {
    const lines = records.flatMap((record) =>
      record.lines.filter((line) => !record.nameLines.includes(line)).map((line) => ({ record, line })),
    );
    const byKey = [...groupBy(lines, ({ line }) => keyOf(line)).values()];
    const rareValues = byKey.flatMap((peers) =>
      findOdd(peers.map(({ line }) => line.body))
        .filter(isRare)
        .map(({ at, rarity }) => ({ ...(peers[at] as (typeof lines)[number]), rarity })),
    );
    // A key with no value may be a name, such as a container's, and then every record has one of its own.
    const withValues = byKey.filter(([first]) => first && keyOf(first.line) !== first.line.body);
    const rareKeys = withValues.flatMap((peers) =>
      peers.map((one) => ({ ...one, rarity: peers.length / records.length })),
    );
    return [...rareValues, ...rareKeys.filter(isRare)];
  });
  const byRecord = groupBy(
    odd.sort((a, b) => a.rarity - b.rarity),
    ({ record }) => record,
  );
  return new Map(
    [...byRecord].map(([record, own]) => [record, own.slice(0, MAX_ODD_LINES_OF_A_RECORD).map(({ line }) => line)]),
  );
}

function readKind(
  records: readonly NamedRecord[],
  oddLines: ReadonlyMap<NamedRecord, Line[]>,
  tierOf: (record: NamedRecord) => Tier,
): [NamedRecord, Block][] {
  const blockOf = (record: NamedRecord, forms: Block['forms'], reason: string, heading?: Block): Block => {
    const counts = { noun: 'record', items: record.lines.slice(0, 1) };
    return { kind: 'record', lines: record.lines, heading, reason, forms, counts };
  };
  const usual = records.find((record) => !oddLines.has(record)) ?? (records[0] as NamedRecord);
  const example = records.length > 1 && sizeOf(usual.lines) <= MAX_EXAMPLE_SIZE ? usual : undefined;
  const exampleBlock = example && blockOf(example, [whole(example.lines, tierOf(example))], 'others are told by it');

  return records.map((record) => {
    if (exampleBlock && record === example) return [record, exampleBlock];
    const odd = oddLines.get(record) ?? [];
    const differences = example && differencesForm(record, odd, example);
    const shorter = [differences, nameForm(record, odd, tierOf(record))].filter(
      (form): form is Form => form !== undefined,
    );
    const wholeTier = differences ? 'may' : shorter.length > 0 ? 'should' : tierOf(record);
    const reason = odd.length > 0 ? 'it has a line unlike the others' : 'each record keeps its name';
    return [record, blockOf(record, [whole(record.lines, wholeTier), ...shorter], reason, differences && exampleBlock)];
  });
}

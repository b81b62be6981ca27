// Shorter forms of a JSON document. Each is valid JSON, with a mark in the place of whatever it leaves out.
import { counted, mark } from '../../deliver/marks.js';
import { type Fields, findOdd, isRare } from '../odd.js';
import { isProse } from './strings.js';
import type { Container, JsonEntry, JsonNode } from './tree.js';

/** An object with more keys than this is a collection, not a record. */
const MAX_RECORD_KEYS = 120;
/** An array inside another's items yields first: the jobs matter more than each job's steps. */
const INNER_SHARE = 1 / 12;
/** Items that hold prose, such as comments, each say something of their own. */
const PROSE_FACTOR = 4;
/** However harsh the sample, so many different oddities stay. */
const MIN_ODD = { outer: 6, inner: 2 };
/** Only the start of a long value is compared. */
const COMPARED_LENGTH = 60;

/** What is worth knowing about a container's entries. It is worked out once for all the forms. */
interface Insight {
  /** The places of the odd entries, oddest first. */
  odd: number[];
  holdsProse: boolean;
}

export class Sampler {
  private readonly insights = new Map<Container, Insight>();

  /** `count` is how many items of an array stay, apart from the odd ones. */
  sample(node: JsonNode, count: number, onValue: (token: string) => string, inArray = false): JsonNode {
    if (typeof node === 'string') return onValue(node);
    const isInner = inArray || (node.open === '[' && node.entries.length > 1);
    const entries = this.entriesOf(node, count, inArray);
    return {
      open: node.open,
      entries: entries.map(({ key, value }) => ({ key, value: this.sample(value, count, onValue, isInner) })),
    };
  }

  private entriesOf(node: Container, count: number, inArray: boolean): JsonEntry[] {
    const usual = node.open === '{' ? Math.max(count, MAX_RECORD_KEYS) : Math.ceil(count * (inArray ? INNER_SHARE : 1));
    if (node.entries.length <= usual + 2 || isSliver(node)) return node.entries;
    const { odd, holdsProse } = this.insightInto(node);
    const kept = usual * (holdsProse ? PROSE_FACTOR : 1);
    const firsts = Array.from({ length: Math.min(kept, node.entries.length) }, (_, at) => at);
    return keepEntries(node, [
      ...firsts,
      node.entries.length - 1,
      ...odd.slice(0, Math.max(inArray ? MIN_ODD.inner : MIN_ODD.outer, usual)),
    ]);
  }

  private insightInto(node: Container): Insight {
    const insight = this.insights.get(node) ?? {
      odd: oddEntries(node),
      holdsProse: node.entries.slice(0, 3).some(({ value }) => someValue(value, isProse)),
    };
    this.insights.set(node, insight);
    return insight;
  }
}

/** A short list of plain values, such as tags, costs less than its mark. */
function isSliver({ entries }: Container): boolean {
  return entries.length <= 12 && entries.every(({ value }) => typeof value === 'string' && value.length < 20);
}

function someValue(node: JsonNode, test: (token: string) => boolean): boolean {
  return typeof node === 'string' ? test(node) : node.entries.some(({ value }) => someValue(value, test));
}

/** Among a few entries nothing is rare, so there a state that speaks of trouble stands in for being odd. */
const TROUBLE = /^"(?:\w*(?:fail|error|fatal|crash)\w*|cancell?ed|timed_out|unhealthy|denied|rejected)"$/i;

export function oddEntries({ entries }: Container): number[] {
  const odd = findOdd(entries.map(({ value }) => fieldsOf(value)));
  const troubled = [...entries.keys()].filter((at) =>
    someValue((entries[at] as JsonEntry).value, (token) => TROUBLE.test(token)),
  );
  const firsts = odd.filter((one) => isRare(one) && one.nth === 0).map(({ at }) => at);
  return [...new Set([...troubled.slice(0, 2), ...firsts, ...troubled, ...odd.map(({ at }) => at)])];
}

/** Every plain value at any depth, named by its path. The items of an inner array share a name. */
export function fieldsOf(root: JsonNode): Fields {
  const walk = (node: JsonNode, path: string, visit: (value: string, name: string) => void): void => {
    if (typeof node === 'string') visit(node.slice(0, COMPARED_LENGTH), path);
    else for (const { key, value } of node.entries) walk(value, path + key, visit);
  };
  return { forEach: (visit) => walk(root, '', visit) };
}

/** The entries at `places`, with a mark for each stretch between them. */
export function keepEntries(
  { open, entries }: Container,
  places: readonly number[],
  describe?: (count: number) => string,
): JsonEntry[] {
  const kept: JsonEntry[] = [];
  let next = 0;
  for (const at of [...new Set(places)].sort((a, b) => a - b)) {
    const count = at - next;
    const what = describe?.(count) ?? counted(count, open === '{' ? 'key' : 'item');
    if (count > 0) kept.push({ key: open === '{' ? '"…"' : '', value: JSON.stringify(mark(`${what} omitted`)) });
    kept.push(entries[at] as JsonEntry);
    next = at + 1;
  }
  return kept;
}

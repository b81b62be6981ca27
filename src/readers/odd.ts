// Finds the records that are unlike the rest: rows, JSON items, log lines, search hits, a plan's changes.
// Texts with the same punctuation have one shape, and are compared word by word. Two passes: count, then judge.

import { Spread, Tally } from './odd/counts.js';
import { mix, Tokens } from './odd/tokens.js';

/** A line of text, or a record's fields: an array of cells, a `Map` from names to values, or anything like them. */
export type Fields = string | { forEach(visit: (value: string, name: string | number) => void): void };

/** An array, or anything that makes each record when it is asked for. */
export interface Records {
  readonly length: number;
  at(index: number): Fields | undefined;
}

export interface Odd {
  /** The record's index. */
  at: number;
  /** In words, such as `a rare value (FAILED)`. */
  reason: string;
  /** The share of records that are as unusual in this way. Smaller is odder. */
  rarity: number;
  /** How many earlier records are odd in the very same way. */
  nth: number;
}

export interface Survey {
  /** One record for each oddity, oddest first; then the second record of each, and so on. */
  odd: Odd[];
  /** For each record, a number that it shares with those that differ from it only in numbers, ids and names. */
  templates: Int32Array;
}

/** A value is rare when no more than this share of the records have one as rare. */
const RARE = 0.1;
/** Among fewer records nothing is usual. */
const MIN_PEERS = 8;
/** A place with no more values than this holds a state, such as a level or a status. With more it holds a name. */
const MAX_STATES = 8;
/** The ends of a wide range of numbers are rare, but not odd. */
const MAX_NUMERIC_CODES = 20;
const MAX_ALIKE = 50;
/** What is usual is learned from no more records than this, and in no more fields and places. All are judged. */
const MAX_COUNTED = 20_000;
const MAX_ODDITIES = 100_000;
const MAX_FIELDS = 1000;
const MAX_PLACES = 100_000;

/** One token's position in a shape. */
interface Place {
  values: Tally;
  numbers?: Spread;
}

interface Shape {
  places: Place[];
  /** Whether enough of its words are fixed for the others to be names: `synced NAME to NAME`. */
  hasNames?: boolean;
}

interface Field {
  id: number;
  shapeCounts: Tally;
  shapes: Map<number, Shape>;
}

/** False for a record that is only the first in a state that is common. */
export const isRare = ({ rarity }: Pick<Odd, 'rarity'>): boolean => rarity <= RARE;

export const findOdd = (records: Records): Odd[] => survey(records).odd;

export function survey(records: Records): Survey {
  const census = new Census(records);
  const judge = new Judge(census);
  const templates = new Int32Array(records.length);
  for (let at = 0; at < records.length; at++) templates[at] = judge.judge(records.at(at) as Fields, at);
  return { odd: judge.odd.sort((a, b) => a.nth - b.nth || a.rarity - b.rarity), templates };
}

const NUMBER_OR_ID = /[\w-]*\d[\w-]*(?:[.:,]\d\w*)*/;
const VARYING = new RegExp(`(?<![\\w-])${NUMBER_OR_ID.source}`, 'g');

/**
 * One text with its numbers, times and ids masked, in any script. It masks the `7` of `shard7` too, so it says which
 * texts are alike, and never that they are the same.
 */
export const templateOf = (text: string): string => text.replace(VARYING, '#');

/** A number for a record's set of fields, whatever their order and however often each comes. */
function fieldSetOf(fields: ReadonlySet<Field | undefined>): number {
  let hash = 0;
  for (const field of fields) hash ^= field?.id ?? 1;
  return hash;
}

class Census {
  readonly fields = new Map<string | number, Field>();
  readonly fieldSets = new Tally();
  private readonly tokens = new Tokens();
  private placeCount = 0;

  constructor(records: Records) {
    const stride = Math.max(1, records.length / MAX_COUNTED);
    for (let step = 0; step < Math.min(records.length, MAX_COUNTED); step++) {
      // Even steps could meet only one of two kinds of record that take turns.
      const jitter = stride > 1 ? (step * Math.SQRT2) % 1 : 0;
      const record = records.at(Math.floor((step + jitter) * stride)) as Fields;
      const fields = new Set<Field | undefined>();
      if (typeof record === 'string') this.count(record, '');
      else record.forEach((value, name) => void fields.add(this.count(value, name)));
      this.fieldSets.add(fieldSetOf(fields));
    }
  }

  private count(text: string, name: string | number): Field | undefined {
    const field = this.fields.get(name) ?? this.addField(name);
    if (!field) return undefined;

    const { tokens } = this;
    tokens.scan(text);
    field.shapeCounts.add(tokens.shape);
    const places = (field.shapes.get(tokens.shape) ?? this.addShape(field))?.places ?? [];
    for (let index = 0; index < places.length; index++) {
      const place = places[index] as Place;
      place.values.add(tokens.hashes[index] as number);
      const number = tokens.numberOf(index);
      if (Number.isNaN(number)) continue;
      place.numbers ??= new Spread();
      place.numbers.add(number);
    }
    return field;
  }

  private addField(name: string | number): Field | undefined {
    if (this.fields.size >= MAX_FIELDS) return undefined;
    const id = mix(mix(this.fields.size + 1, 0x51ed), 0x270b);
    const field = { id, shapeCounts: new Tally(), shapes: new Map() };
    this.fields.set(name, field);
    return field;
  }

  private addShape(field: Field): Shape | undefined {
    if (this.placeCount > MAX_PLACES) return undefined;
    const { count, shape: hash } = this.tokens;
    this.placeCount += count + 1;
    const shape = { places: Array.from({ length: count }, () => ({ values: new Tally(), numbers: undefined })) };
    field.shapes.set(hash, shape);
    return shape;
  }
}

const UNKNOWN_FIELD: Field = { id: 1, shapeCounts: new Tally(), shapes: new Map() };

class Judge {
  readonly odd: Odd[] = [];
  private readonly tokens = new Tokens();
  /** How many records have shown each oddity so far. */
  private readonly met = new Map<number, number>();
  private best: Odd | undefined;
  private at = 0;

  constructor(private readonly census: Census) {}

  /** Notes the record if it is odd, and returns its template. */
  judge(record: Fields, at: number): number {
    this.at = at;
    this.best = undefined;
    const { fields, fieldSets } = this.census;
    let template = 0;
    if (typeof record === 'string') template = this.judgeText(record, fields.get('') ?? UNKNOWN_FIELD);
    else {
      const own = new Set<Field | undefined>();
      record.forEach((value, name) => {
        const field = fields.get(name);
        own.add(field);
        template = mix(template, this.judgeText(value, field ?? UNKNOWN_FIELD));
      });
      this.weigh(fieldSetOf(own), fieldSets, 0, 'a rare set of fields');
    }
    if (this.best) this.odd.push(this.best);
    return template;
  }

  private judgeText(text: string, field: Field): number {
    const { tokens } = this;
    tokens.scan(text);
    const shape = field.shapes.get(tokens.shape);
    if (shape) shape.hasNames ??= hasNames(shape.places);

    let template = tokens.shape;
    for (let index = 0; index < tokens.count; index++) {
      const hash = tokens.hashes[index] as number;
      const place = shape?.places[index];
      const isName = shape?.hasNames && place && place.values.distinct > MAX_STATES;
      if (!tokens.hasDigit[index] && !isName) template = mix(template, hash);
      if (place && place.values.total >= MIN_PEERS && !place.values.isAlways(hash))
        this.judgeToken(place, index, mix(field.id ^ tokens.shape, index));
    }
    const rarity = field.shapeCounts.rarityOf(tokens.shape);
    if (rarity <= RARE) this.note(mix(field.id, template), rarity, MAX_ALIKE, 'a rare form');
    return template;
  }

  private judgeToken({ values, numbers }: Place, index: number, placeId: number): void {
    const hash = this.tokens.hashes[index] as number;
    const wordShare = 1 - (numbers?.total ?? 0) / values.total;
    const isNumeric = numbers !== undefined && wordShare <= RARE;
    if (!isNumeric || values.distinct <= MAX_NUMERIC_CODES) this.weigh(hash, values, placeId, 'a rare value', index);
    if (!isNumeric) return;

    const number = this.tokens.numberOf(index);
    if (Number.isNaN(number)) {
      this.note(mix(placeId, hash), wordShare, MAX_ALIKE, 'no number', index);
      return;
    }
    const distance = numbers.distanceOf(number);
    // Each number that is far out is an oddity of its own, and the farthest is the oddest.
    if (distance > 1) this.note(mix(~placeId, hash), RARE / distance, MAX_ALIKE, 'a number far from the rest', index);
  }

  /** A rare value is odd each time. A state that is merely not the usual one is worth one example. */
  private weigh(value: number, values: Tally, placeId: number, reason: string, index?: number): void {
    const rarity = values.rarityOf(value);
    if (rarity <= RARE) this.note(mix(placeId, value), rarity, MAX_ALIKE, reason, index);
    else if (rarity < 1 && values.distinct <= MAX_STATES && index !== undefined)
      this.note(mix(placeId, value), rarity, 1, 'the first in its state', index);
  }

  private note(oddity: number, rarity: number, most: number, reason: string, index?: number): void {
    const nth = this.met.get(oddity) ?? 0;
    if (nth >= most || this.met.size >= MAX_ODDITIES) return;
    this.met.set(oddity, nth + 1);
    const { best } = this;
    if (best && (best.nth - nth || best.rarity - rarity) <= 0) return;
    const value = index === undefined ? '' : ` (${this.tokens.textOf(index).slice(0, 40)})`;
    this.best = { at: this.at, reason: reason + value, rarity, nth };
  }
}

function hasNames(places: readonly Place[]): boolean {
  const words = places.filter(({ numbers }) => !numbers);
  const fixed = words.filter(({ values }) => values.distinct <= MAX_STATES);
  return fixed.length * 2 >= words.length;
}

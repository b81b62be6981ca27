// The forms of a block that the settings allow.
import { type Block, type Form, isRewrite, omittedBy, type Row, TIERS, type Tier } from '../model/block.js';
import type { Mechanism } from '../model/mechanisms.js';

export type Allows = (mechanism: Mechanism) => boolean;

const moreWanted = (a: Tier, b: Tier): Tier => (TIERS.indexOf(a) < TIERS.indexOf(b) ? a : b);

/** From the smallest up. A form that is switched off hands its tier on to the next larger one. */
export function allowedForms(block: Block, allows: Allows): Form[] {
  const forms: Form[] = [];
  let owed: Tier = allows(omittedBy(block)) ? 'routine' : 'must';
  for (let at = block.forms.length - 1; at >= 0; at--) {
    const form = block.forms[at] as Form;
    owed = moreWanted(owed, form.tier);
    if (at > 0 && !allows(form.mechanism ?? 'ranking')) continue;
    forms.push(owed === form.tier ? form : { ...form, tier: owed });
    owed = 'routine';
  }
  return forms;
}

/** A rewrite that is switched off gives way to its lines. */
export function allowedRows({ rows }: Form, allows: Allows): readonly Row[] {
  const isRefused = (row: Row): boolean => isRewrite(row) && !allows(row.mechanism);
  if (!rows.some(isRefused)) return rows;
  return rows.flatMap((row): readonly Row[] => (isRewrite(row) && isRefused(row) ? row.lines : [row]));
}

/**
 * A task runner's prefix is written again wherever the lines of two packages take turns, so each block pays for one.
 * A CI job's steps, whose prefix has a tab, do not take turns.
 */
export function sizeOf(rows: readonly Row[]): number {
  const [first] = rows;
  let size = first && !isRewrite(first) && !first.lane.includes('\t') ? first.lane.length : 0;
  for (const row of rows) if (row.text !== '' || !isRewrite(row)) size += row.text.length + 1;
  return size;
}

import { groupBy } from '../group-by.js';
import { estimateTokens } from '../model/estimate-tokens.js';
import type { Mechanism } from '../model/mechanisms.js';
import type { Piece } from '../model/pieces.js';
import type { Delivery } from './deliver.js';
import { render } from './render.js';

/** Shares a call's net saving among its mechanisms, by what each took out. The shares add up to `saved`. */
export function savedByMechanism({ output, pieces }: Delivery, saved: number): [Mechanism, number][] {
  const changed = pieces.filter((piece) => piece.kind !== 'verbatim');
  const groups = groupBy(changed, ({ mechanism }) => mechanism);
  const weights = Array.from(groups, ([mechanism, group]) => ({
    mechanism,
    weight: groups.size === 1 ? 1 : Math.max(1, tokensTakenOut(output, group)),
  }));

  let weightLeft = weights.reduce((total, { weight }) => total + weight, 0);
  let savedLeft = saved;
  return weights.map(({ mechanism, weight }) => {
    const part = Math.round((savedLeft * weight) / weightLeft);
    savedLeft -= part;
    weightLeft -= weight;
    return [mechanism, part];
  });
}

function tokensTakenOut(output: Buffer, pieces: readonly Piece[]): number {
  const before = Buffer.concat(pieces.map(({ start, end }) => output.subarray(start, end)));
  return estimateTokens(before) - estimateTokens(render(output, pieces));
}

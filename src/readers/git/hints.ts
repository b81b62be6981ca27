import { counted, mark } from '../../deliver/marks.js';
import type { Block } from '../../model/block.js';
import type { Line } from '../../model/line.js';
import { isSliver } from '../../select/sliver.js';
import { shortened, whole } from '../blocks.js';

/** How to add, restore, push and pull. How to go on with a merge or a rebase says what state the work is in, and stays. */
const EVERYDAY_HINT = /^ {2}\(use "git (?:add|add\/rm|restore|rm --cached|reset HEAD|checkout --|push|pull)\b.*\)$/;

/** The hints of `git status`, behind one mark. */
export function hintBlocks(lines: readonly Line[]): Block[] {
  const hints = lines.filter(({ body }) => EVERYDAY_HINT.test(body));
  if (isSliver(hints)) return [];
  const row = shortened(hints, mark(`${counted(hints.length, 'hint')} on git's commands omitted`), 'boilerplate');
  const count = { name: 'count', tier: 'must', rows: [row], mechanism: 'boilerplate' } as const;
  return [
    { kind: 'hints', lines: hints, reason: 'git prints them every time', forms: [whole(hints, 'routine'), count] },
  ];
}

import { RECALL_TOOL_NAME } from '../compact/recall-tool.js';
import { mark } from '../deliver/marks.js';
import { inTime } from '../settings/time-limit.js';
import { recall } from './recall.js';
import type { Place } from './types.js';

export type RecallSchema = {
  type: 'object';
  properties: Record<string, { type: string; description: string }>;
  required: string[];
};

export interface RecallTool {
  name: string;
  /** An entry for `tools` in a Chat Completions request. */
  openai: { type: 'function'; function: { name: string; description: string; parameters: RecallSchema } };
  /** An entry for `tools` in a Messages request. */
  anthropic: { name: string; description: string; input_schema: RecallSchema };
  /** Answers the model's call, given its arguments as an object or as JSON text. An error is an answer too. */
  call(input: unknown, place?: Place): string;
}

/** One answer must not fill the context that the rest of rclm keeps free. */
const MAX_CHARACTERS = 50_000;
/** A model's pattern may backtrack for ever. It gets the time that a rule would get for this many bytes. */
const SEARCHED_BYTES = 16_000_000;

const name = RECALL_TOOL_NAME;
const description =
  'Fetch what was left out of a shortened result. Where a result ends in a note with "rclm recall ID", call this ' +
  'with that ID. Without lines or grep it gives the whole original.';
const parameters: RecallSchema = {
  type: 'object',
  properties: {
    id: { type: 'string', description: 'The hex digits after "rclm recall" in the note' },
    lines: { type: 'string', description: 'Only these lines, as a gap mark gives them: "120-180"' },
    grep: { type: 'string', description: 'Only the lines that match this regular expression' },
    start: { type: 'integer', description: 'Skip this many characters, to go on from a long answer' },
  },
  required: ['id'],
};

export const recallTool: RecallTool = {
  name,
  openai: { type: 'function', function: { name, description, parameters } },
  anthropic: { name, description, input_schema: parameters },
  call(input, place = {}) {
    try {
      return answer(typeof input === 'string' ? JSON.parse(input) : input, place);
    } catch (error) {
      return `rclm: ${(error as Error).message}`;
    }
  },
};

function answer(input: unknown, { env, cwd }: Place): string {
  const { id, lines, grep, start: givenStart } = Object(input);
  // `last` could be the output of another agent in the same project.
  if (typeof id !== 'string' || id === 'last') throw new Error('id must be the hex digits from a recall note');
  const [, first, last = first] = /^\s*(\d+)(?:\s*-\s*(\d+))?\s*$/.exec(String(lines)) ?? [];
  if (lines && !first) throw new Error(`lines must be like "120-180", got ${JSON.stringify(lines)}`);
  const start = Number(givenStart ?? 0);
  const end = start + MAX_CHARACTERS;

  const found = inTime(SEARCHED_BYTES, () =>
    recall(id, {
      env,
      cwd,
      lines: first ? [Number(first), Number(last)] : undefined,
      grep: grep ? new RegExp(grep) : undefined,
      start,
      end: end + 1,
    }),
  );
  if (!found) throw new Error('the search took too long; try a simpler pattern');
  const characters = [...found.value];
  if (characters.length === 0) return mark('nothing matches');
  if (characters.length <= MAX_CHARACTERS) return found.value;
  return `${characters.slice(0, MAX_CHARACTERS).join('')}\n${mark(`there is more: call again with start ${end}`)}`;
}

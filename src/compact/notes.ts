import { mark, recallNote } from '../deliver/marks.js';
import { ID_LENGTH } from '../model/store.js';

const NOTE_AT_END = new RegExp(`(?:^|\\n)\\[rclm [^\\n]* recall ([0-9a-f]{${ID_LENGTH},})[^\\n]*\\]\\s*$`);
/** A note is far shorter, so the search takes the same time whatever the text's size. */
const SEARCHED_LENGTH = 500;

/** The id in the recall note that ends a shortened text. */
export const notedId = (text: string): string | undefined => NOTE_AT_END.exec(text.slice(-SEARCHED_LENGTH))?.[1];

/** The same on every machine, unlike a path to the command: the model has a tool for it, and bytes must repeat. */
export const RECALL_COMMAND = 'rclm recall';

const append = (text: string, note: string): string => `${text}${text.endsWith('\n') ? '' : '\n'}${note}\n`;

export const withRecallNote = (text: string, id: string): string =>
  append(text, recallNote(`${RECALL_COMMAND} ${id}`, false));

const pointerNote = (id: string): string => mark(`rclm left out repeats; all of it: ${RECALL_COMMAND} ${id}`);

/** Worded apart, so that a later pass can tell which results lean on earlier ones. It replaces a step's earlier note. */
export function withPointerNote(text: string, id: string): string {
  return append(notedId(text) ? text.slice(0, text.lastIndexOf('[rclm ')) : text, pointerNote(id));
}

export function pointerId(text: string): string | undefined {
  const id = notedId(text);
  return id && text.trimEnd().endsWith(pointerNote(id)) ? id : undefined;
}

import type { Field } from './field.js';
import type { Reading } from './reading.js';
import type { Request } from './request.js';

/** One format of requests. */
export interface Dialect extends Pick<Request, 'say'> {
  /** The list of messages, if the body is in this dialect. The body may be that list itself. */
  listIn(body: Field): Field | undefined;
  /** Reports one message of the list. Throws where it is not one. */
  read(message: Field, reading: Reading): void;
  /** What holds the declarations of the tools. */
  toolsIn(body: Field, list: Field): unknown;
}

/** Whether the body is a bare list with such a message. */
export const isListWith = ({ value }: Field, matches: (message: Record<string, unknown>) => boolean): boolean =>
  Array.isArray(value) && value.some((message) => matches(Object(message)));

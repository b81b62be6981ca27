// What a dialect reports its findings to. It ties each result to its call.
import { attempt } from '../attempt.js';
import type { Field } from './field.js';
import type { Message, ResultText, ToolCall } from './request.js';

/** A text of a result, and where it stands. */
export interface Found extends Pick<ResultText, 'text' | 'exit' | 'wrap'> {
  field: Field;
}

export interface CallFacts {
  /** A program of the model's made the call and reads its result, which the model never sees. */
  byProgram?: boolean;
  /** It has no id, so calls of one name are answered in order. */
  inOrder?: boolean;
}

interface OpenCall extends CallFacts {
  call: ToolCall;
  message: number;
  turn: number;
}

export class Reading {
  readonly messages: Message[] = [];
  /** By id, the calls of the latest turn that used it. Some servers number the calls of each turn anew. */
  private readonly calls = new Map<string, OpenCall[]>();
  /** Counts the model's turns. One turn may be several messages. */
  private turn = 0;
  private field?: Field;
  private hasReferences = false;

  get message(): Message {
    return this.messages.at(-1) as Message;
  }

  /** Starts the next message. */
  open(field: Field): void {
    if (this.messages.at(-1)?.role !== 'assistant') this.turn++;
    this.field = field;
    this.messages.push({ role: 'unknown', text: '', attachments: [], calls: [], results: [] });
  }

  /** The message stands for one that the provider keeps, which may be a call. */
  addReference(): void {
    this.hasReferences = true;
  }

  addText(text: string): void {
    this.message.text += this.message.text === '' ? text : `\n${text}`;
  }

  addCall(id: string, call: ToolCall, { byProgram, inOrder }: CallFacts = {}): void {
    const namesakes = (this.calls.get(id) ?? []).filter(({ turn }) => turn === this.turn);
    namesakes.push({ call, byProgram, inOrder, message: this.messages.length - 1, turn: this.turn });
    this.calls.set(id, namesakes);
    this.message.calls.push(call);
  }

  /** `idField` holds the id. With no texts, the result is only tied to its call. */
  addResult(idField: Field, texts: readonly Found[], failed?: boolean): void {
    const id = idField.text();
    const named = this.calls.get(id) ?? [];
    const meant = named[0]?.inOrder ? named.splice(0, 1) : named;
    const [first] = meant;
    const { message } = this;
    message.answers = Math.min(message.answers ?? this.messages.length - 1, first?.message ?? Infinity);
    if (meant.some(({ byProgram }) => byProgram)) return;

    // Two calls with one id may be answered in either order, and a file must not be read as a test run.
    const call = meant.every((other) => isSameCall(other, first)) ? first?.call : undefined;
    const blocks = texts.map(({ text }) => text);
    for (const { field, text, exit, wrap } of texts)
      message.results.push({ path: field.pathFrom(this.field), text, exit, wrap, id, call, failed, blocks });

    // A history may open with results whose calls were trimmed away, or are kept by the provider.
    const mayLackCall = this.calls.size === 0 || this.hasReferences;
    if (!first && texts.length > 0 && !mayLackCall) idField.refuse('that of an earlier tool call');
  }
}

const isSameCall = (a: OpenCall, b?: OpenCall): boolean =>
  a === b || JSON.stringify(a.call) === JSON.stringify(b?.call);

export const foundAt = (field: Field): Found => ({ field, text: field.text() });

/** The texts of content that is a string or a list of typed blocks. Other blocks go to `onOther`. */
export function textsIn(content: Field, onOther: (type: string, block: Field) => void): Found[] {
  if (typeof content.value === 'string') return [foundAt(content)];
  const texts: Found[] = [];
  for (const block of content.items('text or an array of blocks')) {
    const type = block.get('type').text();
    if (type === 'text' || type === 'input_text' || type === 'output_text') texts.push(foundAt(block.get('text')));
    else onOther(type, block);
  }
  return texts;
}

/** The texts of a result. Its images and documents count as attachments. */
export const resultTexts = (content: Field, { message }: Reading): Found[] =>
  textsIn(content, (type) => message.attachments.push(type));

/** A call whose arguments are JSON text. Models do write broken ones, which are kept as text. */
export function functionCall(holder: Field): ToolCall {
  const given = holder.get('arguments').value;
  const input = typeof given === 'string' ? (attempt(() => JSON.parse(given)) ?? given) : given;
  return { name: holder.get('name').text(), input };
}

export const freeTextCall = (holder: Field): ToolCall => ({
  name: holder.get('name').text(),
  input: holder.get('input').value,
  isFreeText: true,
});

export function isByProgram(call: Field): boolean {
  const caller = call.peek('caller', 'type');
  return caller !== undefined && caller !== 'direct';
}

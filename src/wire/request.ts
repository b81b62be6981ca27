// A request to a model, as rclm sees it in every dialect.
import type { Path } from '../json-text.js';

export interface ToolCall {
  name: string;
  input: unknown;
  /** The tool takes text in place of named arguments. */
  isFreeText?: boolean;
}

/** One block of text in a tool's result that the model reads. */
export interface ResultText {
  /** Where the text is, from its message. */
  path: Path;
  text: string;
  /** The id that ties it to its call. Where a dialect has none, the tool's name. */
  id: string;
  /** Absent when the call is not in the request, or when several calls could be meant. */
  call?: ToolCall;
  failed?: boolean;
  /** The command's status, where the dialect has a field for it. */
  exit?: number;
  /** What to put at `path` in place of a new text, where that is not the text itself. */
  wrap?: (text: string) => unknown;
  /** The texts of all blocks of the same result, this one among them. */
  blocks: readonly string[];
}

export interface Message {
  /** `assistant` for all that the model wrote, whatever the dialect calls it. */
  role: string;
  /** What it says, without its calls and results. */
  text: string;
  /** The types of its blocks that are not text, calls or results: images, thinking and the like. */
  attachments: string[];
  calls: ToolCall[];
  results: ResultText[];
  /** For a message with results: the earliest message that holds one of their calls, or else this one. */
  answers?: number;
  /** It holds the provider's own summary, which the model reads in place of all before it. */
  compacts?: boolean;
  /** It holds thinking with a signature, which may cover every earlier byte. */
  isSigned?: boolean;
}

export interface Request {
  /** Where the list of messages is in the body. */
  path: Path;
  messages: Message[];
  /** The names of the tools that the model is offered. */
  tools: string[];
  /** The provider may drop earlier results without a trace in the body. */
  mayForget: boolean;
  /** The model has signed its thinking, or is asked to think and so will. */
  signsThinking: boolean;
  /** What is wrong with messages that could not be read to their end. Each error names the place. */
  faults: Error[];
  /** A message of plain text in this dialect. */
  say(role: 'user' | 'assistant', text: string): unknown;
}

/** In the Responses API one turn of the model's is several messages. */
export const opensModelTurn = (messages: readonly Pick<Message, 'role'>[], index: number): boolean =>
  messages[index]?.role === 'assistant' && messages[index - 1]?.role !== 'assistant';

import type { Call } from '../../model/call.js';
import { findHost } from '../all.js';
import { type Frame, unframed } from '../frames.js';
import { nestsTooDeep, stringsIn } from './json.js';
import { classifyTool } from './tool-kinds.js';
import type { Result, Step, Transcript } from './transcript.js';

export interface RecordedResult {
  text: string;
  failed?: boolean;
  /** The status, where the record states it apart from the text. */
  exit?: number | null;
  hasImage?: boolean;
  /** The call's lasting id, where that is not what pairs it with its result. */
  callId?: unknown;
  /** Splits the text when the call was a shell command. */
  unframe?: (text: string, failed: boolean) => Frame | undefined;
}

/** Collects one conversation, and pairs each result with its call. */
export class TranscriptBuilder {
  private readonly steps: Step[] = [];
  private readonly waiting = new Map<unknown, Result['call']>();
  private readonly seenKeys = new Set<string>();
  private unpairable = 0;
  private hasModel = false;
  private lastActive?: number;

  constructor(
    private readonly host: string,
    private readonly namesModel: boolean,
  ) {}

  /** False for a record that the host has written before. One without an id is always new. */
  isNew(what: string, id: unknown): boolean {
    if (typeof id !== 'string') return true;
    const before = this.seenKeys.size;
    return this.seenKeys.add(`${what} ${id}`).size > before;
  }

  model(name: unknown): void {
    this.hasModel ||= typeof name === 'string' && name !== '';
  }

  activeAt(time: unknown): void {
    const at = typeof time === 'string' ? Date.parse(time) : time;
    if (typeof at === 'number' && at > (this.lastActive ?? 0)) this.lastActive = at;
  }

  wrote(text: string): void {
    this.steps.push({ type: 'wrote', text });
  }

  told(text: string): void {
    if (text !== '') this.steps.push({ type: 'told', text });
  }

  compaction(): void {
    this.steps.push({ type: 'compaction' });
  }

  call(
    id: unknown,
    tool: string,
    input: unknown,
    known: Pick<Call, 'kind' | 'command' | 'commands'> = classifyTool(tool, input),
  ): void {
    const kept = nestsTooDeep(input) ? undefined : input;
    if (this.waiting.has(id)) this.unpairable++;
    this.waiting.set(id, { ...known, agent: this.host, tool: tool || 'unknown', input: kept });
    this.wrote(stringsIn(kept));
  }

  /** A result whose call was lost still took up the agent's context, so it counts, under an unknown tool. */
  result(
    id: unknown,
    { text, failed = false, exit: stated, hasImage = false, callId = id, unframe }: RecordedResult,
  ): void {
    const call = this.waiting.get(id) ?? { kind: 'other', agent: this.host, tool: 'unknown' };
    this.waiting.delete(id);
    const isShell = call.kind === 'shell';
    const implied = isShell ? null : Number(failed);
    const frame = (isShell && unframe?.(text, failed)) || unframed(text);
    const { head, body, tail, exit = stated === undefined ? implied : stated } = frame;
    this.steps.push({
      type: 'result',
      call: { ...call, exit, host: findHost(this.host) },
      output: body,
      frame: head + tail,
      hasImage,
      id: typeof callId === 'string' ? callId : undefined,
    });
  }

  finish(): Transcript {
    const { host, steps, lastActive } = this;
    const missingResults = this.waiting.size + this.unpairable;
    return { host, steps, missingResults, lacksModel: this.namesModel && !this.hasModel, lastActive };
  }
}

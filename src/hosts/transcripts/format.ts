import { type Frame, split } from '../frames.js';
import { TranscriptBuilder } from './builder.js';
import type { Query } from './database.js';
import type { Fields } from './json.js';
import type { Transcript } from './transcript.js';

/** A folder that holds transcripts, which of the paths under it they are, and how many folders deep they may lie. */
export type Place = [folder: string, pattern: RegExp, depth?: number];

/** One way of recording conversations. A record is a line of JSONL, or a whole JSON document. */
export interface Format {
  host: string;
  /** Whether its records say which model answered. */
  namesModel: boolean;
  /** Whether only this format has such a record. */
  recognises(record: Fields): boolean;
  /** Set where its records are so plain that another format's may look the same. */
  isAskedLast?: boolean;
  /** For a host that keeps a database: the tables that show it to be this host's, and the records in it. */
  database?: { tables: readonly string[]; records(query: Query): Iterable<Fields> };
  /** Returns the function that takes one file's records, in order. */
  open(conversations: Conversations): (record: Fields) => void;
}

/** The conversations in one file. */
export class Conversations {
  private readonly current = new Map<string, TranscriptBuilder>();
  private readonly ended: Transcript[] = [];

  constructor(private readonly format: Format) {}

  /** The main agent's conversation, or the named sub-agent's. */
  of(agent = '', host = this.format.host): TranscriptBuilder {
    const builder = this.current.get(agent) ?? new TranscriptBuilder(host, this.format.namesModel);
    this.current.set(agent, builder);
    return builder;
  }

  /** What follows belongs to new conversations. */
  end(): void {
    for (const builder of this.current.values()) {
      const transcript = builder.finish();
      if (transcript.steps.length > 0) this.ended.push(transcript);
    }
    this.current.clear();
  }

  takeEnded(): Transcript[] {
    return this.ended.splice(0);
  }
}

/** Splits off a header, in which `status` may capture the exit status. Undefined when there is none. */
export function splitHeader(text: string, header: RegExp, status: RegExp): Frame | undefined {
  const frame = split(text, header, /$/);
  const digits = frame && status.exec(frame.head)?.[1];
  return frame && { ...frame, exit: digits ? Number(digits) : null };
}

/** For a result that holds only the host's words. */
export const onlyFrame = (text: string): Frame => ({ head: text, body: '', tail: '' });

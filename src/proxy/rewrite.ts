// Gives each result of a request the form in which it was first sent, and a new result its first form.
import { LRUCache } from 'lru-cache';
import { attempt } from '../attempt.js';
import { type Knowledge, openResult } from '../compact/results.js';
import { type Conversation, memoryConversation } from '../conversation/conversation.js';
import type { ProxiedHost } from '../hosts/proxy/host-proxy.js';
import { classifyTool } from '../hosts/transcripts/tool-kinds.js';
import { readRequest } from '../wire/read.js';
import type { Request } from '../wire/request.js';
import { replaceAt } from '../wire/spans.js';
import { type FormOptions, firstForm, noteSent } from './first-form.js';
import { AS_IT_CAME, type Form, openForms } from './forms.js';
import { type Entry, identifyResults } from './identify.js';

export interface RewriteOptions extends FormOptions {
  hosts: readonly ProxiedHost[];
  /** Set when programs other than the agent may come to use the proxy. */
  onlyAgents: boolean;
}

/** Undefined when the body is to go as it came. Throws for one that cannot be read. */
export type Rewrite = (body: Buffer, host?: ProxiedHost) => Buffer | undefined;

/** A shorter result is always sent as it came, and so needs no stored form. This number can never be raised. */
const MIN_LENGTH = 150;
/** An agent and its sub-agents. A conversation past these is rebuilt from its next request. */
const HELD_CONVERSATIONS = 32;

export function openRewriter(options: RewriteOptions): Rewrite {
  const forms = openForms(options.env);
  /** By the digest of the history that each has been shown. */
  const conversations = new LRUCache<string, Conversation>({ max: HELD_CONVERSATIONS });

  return (body, host) => {
    const request = readRequest(JSON.parse(body.toString()));
    const knowledge: Knowledge = { hosts: options.hosts, host, tools: new Map() };
    const entries = identifyResults(request);
    const isLong = ({ result }: Entry): boolean => result.text.length >= MIN_LENGTH && !result.wrap;
    const chosen = new Map(entries.map((entry) => [entry, isLong(entry) ? forms.get(entry.secret) : AS_IT_CAME]));
    const textFor = (entry: Entry): string | undefined => formText(chosen.get(entry), entry);

    const isAgents = !options.onlyAgents || offersAgentTools(request, knowledge);
    const fresh = entries.filter(({ isNew }) => isNew);
    const end = fresh.at(-1)?.historyAfter;
    if (isAgents && request.faults.length === 0 && end !== undefined) attempt(() => shortenFresh(end));
    // What goes as it came this time must do so every time.
    for (const [entry, form] of chosen) if (!form && isAgents) forms.keep(entry.secret, AS_IT_CAME);

    const replacements = entries.flatMap((entry) => {
      const json = textFor(entry);
      return json === undefined ? [] : { path: entry.path, json };
    });
    // With one character for each byte, every other byte comes through.
    return replacements.length > 0
      ? Buffer.from(replaceAt(body.toString('latin1'), replacements), 'latin1')
      : undefined;

    function shortenFresh(historyAtEnd: string): void {
      const isRetry = conversations.has(historyAtEnd) && fresh.every((entry) => chosen.get(entry));
      if (isRetry) return;
      const conversation = request.mayForget || !options.markers ? undefined : takeConversation();
      for (const entry of fresh) {
        if (chosen.get(entry)) {
          if (conversation) noteSent(conversation, sentOutputs(entry));
          continue;
        }
        const open = openResult(entry.result, knowledge);
        const { form, count } = firstForm(open, entry, { ...options, conversation, session: entries[0]?.secret });
        const kept = forms.keep(entry.secret, form);
        chosen.set(entry, kept);
        count(kept === form);
      }
      if (conversation) conversations.set(historyAtEnd, conversation);
    }

    function takeConversation(): Conversation {
      const { history } = fresh[0] as Entry;
      const held = conversations.get(history);
      conversations.delete(history);
      if (held) return held;
      const rebuilt = memoryConversation();
      noteSent(rebuilt, entries.filter(({ isNew, isCompacted }) => !isNew && !isCompacted).flatMap(sentOutputs));
      return rebuilt;
    }

    function sentOutputs(entry: Entry) {
      const json = textFor(entry);
      const text = json === undefined ? entry.result.text : JSON.parse(Buffer.from(json, 'latin1').toString());
      return openResult({ ...entry.result, text }, knowledge).outputs;
    }
  };
}

/** A form that refers back holds only after the history that it was made for. */
function formText(form: Form | undefined, { history }: Entry): string | undefined {
  return form?.leansOn && form.leansOn.history !== history ? form.leansOn.otherwise : form?.text;
}

/** A shell or a script, or a way to read files with one to change or search them. */
function offersAgentTools({ tools, messages }: Request, { hosts }: Knowledge): boolean {
  const kinds = tools.map((tool) => classifyTool(tool, { command: '' }).kind);
  if (kinds.includes('shell')) return true;
  if (kinds.includes('read') && (kinds.includes('edit') || kinds.includes('search'))) return true;
  return messages.some(({ calls }) => calls.some((call) => hosts.some((host) => host.classify?.(call))));
}

// Gives each result of a request the form in which it was first sent, and a new result its first form.
import { LRUCache } from 'lru-cache';
import { attempt } from '../attempt.js';
import { type Knowledge, type Output, openResult } from '../compact/results.js';
import { type MemoryConversation, memoryConversation } from '../conversation/in-memory.js';
import type { ProxiedHost } from '../hosts/proxy/host-proxy.js';
import { classifyTool } from '../hosts/transcripts/tool-kinds.js';
import type { Request } from '../wire/request.js';
import { type FormOptions, firstForm, noteSent } from './first-form.js';
import { AS_IT_CAME, type Form, type Forms, fromBodyText, openForms } from './forms.js';
import type { Entry } from './identify.js';

export interface ChooseOptions extends FormOptions {
  hosts: readonly ProxiedHost[];
  /** Set when programs other than the agent may come to use the proxy. */
  onlyAgents: boolean;
}

interface Turn {
  request: Request;
  entries: readonly Entry[];
  host?: ProxiedHost;
  session: string;
  /** False when `request` lacks the first messages, whose forms are settled. */
  isWhole: boolean;
}

interface Chosen {
  /** For each entry, as a `Form` has it. */
  texts: (string | undefined)[];
  /** Whether a later request with these results is sure to get the same. */
  isSettled: boolean;
}

/** A shorter result is sent as it came and has no stored form. A higher number would hide forms that were sent. */
const MIN_LENGTH = 150;
/** An agent and its sub-agents. A conversation past these is rebuilt from its next request. */
export const HELD_CONVERSATIONS = 32;

/** The function gives undefined, and has changed nothing, when it needs the whole request. */
export function openChooser(options: ChooseOptions): (turn: Turn) => Chosen | undefined {
  const forms = openForms(options.env);
  /** By the digest of the history that each has been shown. */
  const conversations = new LRUCache<string, MemoryConversation>({ max: HELD_CONVERSATIONS });

  return ({ request, entries, host, session, isWhole }) => {
    const isReadable = request.faults.length === 0;
    if (!isWhole && (!isReadable || entries.some(({ result }) => !result.call))) return undefined;
    const knowledge: Knowledge = { hosts: options.hosts, host, tools: new Map() };
    const isAgents = !isWhole || !options.onlyAgents || offersAgentTools(request, knowledge);
    const known = new Map(entries.map((entry) => [entry, storedForm(entry, forms)]));
    const sentOutputs = (entry: Entry): Output[] => {
      const form = formText(known.get(entry), entry);
      return openResult(form === undefined ? entry.result : { ...entry.result, text: fromBodyText(form) }, knowledge)
        .outputs;
    };

    const fresh = entries.filter(({ isNew }) => isNew);
    const before = fresh[0]?.history ?? '';
    const after = fresh.at(-1)?.historyAfter ?? '';
    const isRetry = conversations.has(after) && fresh.every((entry) => known.get(entry));
    if (isAgents && isReadable && fresh.length > 0 && !isRetry) {
      const refersBack = options.markers && !request.mayForget;
      if (refersBack && !isWhole && !conversations.has(before)) return undefined;
      attempt(() => {
        const conversation = refersBack ? (conversations.get(before) ?? rebuild(entries, sentOutputs)) : undefined;
        conversations.delete(before);
        for (const entry of fresh) {
          if (!known.get(entry)) known.set(entry, settle(entry, conversation));
          else if (conversation) noteSent(conversation, sentOutputs(entry));
        }
        if (conversation) conversations.set(after, conversation);
      });
    }
    // A result that goes whole now must go whole in every later request, so that is stored too.
    for (const [entry, form] of known) if (!form && isAgents) forms.keep(entry.secret, AS_IT_CAME);
    return { texts: entries.map((entry) => formText(known.get(entry), entry)), isSettled: isAgents && isReadable };

    function settle(entry: Entry, conversation?: MemoryConversation): Form {
      const { form, count } = firstForm(openResult(entry.result, knowledge), entry, {
        ...options,
        conversation,
        session,
        host,
      });
      const kept = forms.keep(entry.secret, form);
      count(kept === form);
      return kept;
    }
  };
}

function storedForm({ result, secret }: Entry, forms: Forms): Form | undefined {
  return result.text.length < MIN_LENGTH || result.wrap ? AS_IT_CAME : forms.get(secret);
}

/** A form that refers back holds only after the history that it was made for. */
function formText(form: Form | undefined, { historyAfter }: Entry): string | undefined {
  return form?.leansOn && form.leansOn.history !== historyAfter ? form.leansOn.otherwise : form?.text;
}

function rebuild(entries: readonly Entry[], sentOutputs: (entry: Entry) => Output[]): MemoryConversation {
  const conversation = memoryConversation();
  noteSent(conversation, entries.filter(({ isNew, isCompacted }) => !isNew && !isCompacted).flatMap(sentOutputs));
  return conversation;
}

/** A shell or a script, or a way to read files with one to change or search them. */
function offersAgentTools({ tools, messages }: Request, { hosts }: Knowledge): boolean {
  const kinds = tools.map((tool) => classifyTool(tool, { command: '' }).kind);
  if (kinds.includes('shell')) return true;
  if (kinds.includes('read') && (kinds.includes('edit') || kinds.includes('search'))) return true;
  return messages.some(({ calls }) => calls.some((call) => hosts.some((host) => host.classify?.(call))));
}

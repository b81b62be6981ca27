// Reads the hosts' plan and todo tools.
import { type AgentCall, listField, textField } from '../conversation/input.js';

export interface Step {
  /** Set by tools that change one step at a time. */
  id?: string;
  text?: string;
  done?: boolean;
}

/** A whole new list, or a change to one step. */
export type StepsEntry = { all: Step[] } | { one: Step };

export interface PlanEntries {
  goal: string[];
  constraints: string[];
  decisions: string[];
  steps: StepsEntry[];
}

const PLAN_TOOL = /todo|^(?:update_?plan|update_topic|exit_?plan_?mode|task_?create|task_?update|plan)$/i;
const FINISHED = /^(?:completed?|done|cancell?ed|deleted)$/i;
const CHECKBOX = /^[ \t]*(?:[-*]|\d+\.) \[([ xX])\] (.+)$/gm;
const MAX_STEPS = 200;

/** `reply` is the start of the tool's result. */
export function planEntries({ tool = '', input }: AgentCall, reply: string): Partial<PlanEntries> {
  if (!PLAN_TOOL.test(tool)) return {};
  const title = /^#+ +(.+)|^\s*(\S.*)/.exec(textField(input, 'plan') ?? '');
  const texts = (...names: string[]): string[] =>
    names.flatMap((name) => Object(input)[name] ?? []).filter((text) => typeof text === 'string' && text.trim() !== '');
  return {
    goal: [...texts('goal', 'objective', 'title'), title?.[1] ?? title?.[2] ?? []].flat().slice(0, 1),
    constraints: texts('constraints'),
    decisions: texts('decisions', 'explanation', 'strategic_intent'),
    steps: stepsOf(input, reply),
  };
}

function stepsOf(input: unknown, reply: string): StepsEntry[] {
  const list = listField(input, 'todos', 'plan', 'steps', 'items', 'next_actions');
  // Cursor's tool can merge steps into its list.
  if (list && Object(input).merge === true) return list.slice(0, MAX_STEPS).map((item) => ({ one: stepOf(item) }));
  const boxes = [...(textField(input, 'todos', 'plan') ?? '').matchAll(CHECKBOX)];
  const all = list?.map(stepOf) ?? boxes.map(([, tick, text]) => ({ text, done: tick !== ' ' }));
  if (list || all.length > 0) return [{ all: all.slice(0, MAX_STEPS) }];
  const id = textField(input, 'taskId') ?? /#(\d+)|"id": ?"(\w+)"/.exec(reply)?.slice(1).join('');
  return id ? [{ one: { id, text: textField(input, 'subject'), done: stepOf(input).done } }] : [];
}

function stepOf(item: unknown): Step {
  const status = textField(item, 'status');
  return {
    id: textField(item, 'id'),
    text: typeof item === 'string' ? item : textField(item, 'content', 'step', 'description', 'title', 'text'),
    done: status === undefined ? undefined : FINISHED.test(status),
  };
}

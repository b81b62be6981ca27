// In code mode the model writes a script, and the script calls the tools:
//   const r = await tools.exec_command({ cmd: 'npm test' }); text(r.output);
import { type CallExpression, type Program, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { attempt } from '../../../attempt.js';
import { type Fields, fields, parseJson } from '../../transcripts/json.js';
import { RUNS_COMMAND, type ScriptCall, trace } from './trace.js';
import { Output } from './values.js';

export interface Script {
  calls: ScriptCall[];
  /** Whether the script does nothing with any command's output but print it. `calls` is then complete. */
  onlyPrints: boolean;
  /** Whether it prints an output inside JSON, where each line break and quote takes two characters. */
  escapes: boolean;
  /** Whether the first thing that it prints is an output, or a whole result in JSON. */
  startsWithOutput: boolean;
  /** From a first line such as `// @exec: {"max_output_tokens": 1000}`. */
  options: Fields;
}

/** Their replies are a few characters. */
const QUIET_TOOLS = ['apply_patch', 'update_plan'];
const OPTIONS_LINE = /^\s*\/\/\s*@exec:(.*)/;
/** Far above a script that holds a whole patch. */
const MAX_LENGTH = 4 * 1024 * 1024;

export function readScript(source: string): Script {
  const options = fields(parseJson(OPTIONS_LINE.exec(source)?.[1] ?? ''));
  const program = source.length > MAX_LENGTH ? undefined : attempt(() => parseModule(source));
  const traced = program && attempt(() => trace(program));
  const calls = traced?.calls ?? (program && attempt(() => spelledOutCalls(program))) ?? [];
  const first = traced?.printed[0];
  return {
    calls,
    onlyPrints: traced !== undefined,
    escapes: traced?.printed.some((value) => value instanceof Output && value.isEscaped) ?? false,
    startsWithOutput: first instanceof Output && first.comesFirst,
    options,
  };
}

/** Each command that the script runs. Undefined stands for one that is known only when the script runs. */
export function commandsOf({ calls }: Script): (string | undefined)[] {
  return calls
    .filter(({ tool }) => RUNS_COMMAND.test(tool))
    .map(({ input }) => fields(input).cmd ?? fields(input).command)
    .map((line) => (typeof line === 'string' ? line : undefined));
}

/** Whether all that a script prints at any length is the output of commands, each of which rclm would have shortened. */
export function printsOnlyCommands(source: string): boolean {
  const script = readScript(source);
  const commands = commandsOf(script);
  const others = script.calls.filter(({ tool }) => !RUNS_COMMAND.test(tool) && !QUIET_TOOLS.includes(tool));
  return script.onlyPrints && others.length === 0 && commands.length > 0 && !commands.includes(undefined);
}

const parseModule = (source: string): Program => parse(source, { ecmaVersion: 'latest', sourceType: 'module' });

/** Of a script that could not be followed, each call of a tool, with the arguments that need no other line. */
function spelledOutCalls(program: Program): ScriptCall[] {
  const calls: ScriptCall[] = [];
  simple(program, {
    CallExpression(call) {
      const tool = toolOf(call);
      const alone: Program = { ...program, body: [{ ...call, type: 'ExpressionStatement', expression: call }] };
      if (tool) calls.push(attempt(() => trace(alone).calls.at(-1)) ?? { tool, input: {} });
    },
  });
  return calls;
}

function toolOf({ callee }: CallExpression): string | undefined {
  if (callee.type !== 'MemberExpression') return undefined;
  const { object, property, computed } = callee;
  const isTool = object.type === 'Identifier' && object.name === 'tools' && !computed;
  return isTool && property.type === 'Identifier' ? property.name : undefined;
}

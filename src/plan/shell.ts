// Turns a shell line into the pipelines that it would run, in order. Nothing is run or expanded.
import { type Command, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from 'unbash';

export type SyntaxForm =
  | 'pipeline'
  | 'and'
  | 'or'
  | 'sequence'
  | 'redirection'
  | 'stream-merge'
  | 'here-document'
  | 'expansion'
  | 'substitution'
  | 'loop-or-conditional'
  | 'background'
  | 'subshell'
  | 'function';

export interface SimpleCommand {
  /** Words without their quotes; expansions stay as typed. Empty for a bare assignment. */
  argv: string[];
  assignments: Record<string, string>;
  /** Whether the shell computes part of a word from a variable or a command. */
  computed: boolean;
  /** The text of a here-document or here-string. */
  stdinText?: string;
  stdinFile?: string;
  /** Whether standard output goes to a file instead of onward. */
  stdoutToFile: boolean;
  /** That file, where the command itself names it. */
  stdoutFile?: string;
}

export interface Pipeline {
  stages: SimpleCommand[];
  /** In a loop or function, so its output may come many times and out of the line's order. */
  repeats: boolean;
  background: boolean;
}

export interface ShellLine {
  pipelines: Pipeline[];
  /** What runs inside `$(…)`, backticks and `<(…)`. */
  substituted: Pipeline[];
  forms: Set<SyntaxForm>;
  /** Why the line does not parse. */
  error?: string;
}

/** Far above any line that an agent types, here-documents included. */
const MAX_LINE_LENGTH = 1_000_000;

/** What the enclosing syntax means for the commands inside it. */
interface Scope {
  into: Pipeline[];
  /** Later stages of the enclosing pipeline. */
  downstream: SimpleCommand[];
  toFile: boolean;
  repeats: boolean;
  background: boolean;
}

const topScope = (into: Pipeline[]): Scope => ({
  into,
  downstream: [],
  toFile: false,
  repeats: false,
  background: false,
});

export function parseLine(text: string): ShellLine {
  const line: ShellLine = { pipelines: [], substituted: [], forms: new Set() };
  if (text.length > MAX_LINE_LENGTH) return { ...line, error: `it is longer than ${MAX_LINE_LENGTH} characters` };
  walk(parse(text), topScope(line.pipelines), line);
  return line;
}

function walk(node: SyntaxNode | undefined, scope: Scope, line: ShellLine): void {
  const inside = (
    form: SyntaxForm,
    children: readonly (SyntaxNode | undefined)[],
    change: Partial<Scope> = {},
  ): void => {
    line.forms.add(form);
    for (const child of children) walk(child, { ...scope, ...change }, line);
  };
  switch (node?.type) {
    case 'Script':
    case 'CompoundList':
      if ('errors' in node) line.error ??= node.errors?.[0]?.message;
      if (node.commands.length > 1) inside('sequence', node.commands);
      else walk(node.commands[0], scope, line);
      break;
    case 'Statement':
      if (node.background) inside('background', [node.command], { background: true });
      else walk(node.command, scope, line);
      break;
    case 'AndOr':
      for (const operator of node.operators) line.forms.add(operator === '&&' ? 'and' : 'or');
      for (const command of node.commands) walk(command, scope, line);
      break;
    case 'Pipeline':
      if (node.commands.length > 1) line.forms.add('pipeline');
      walkStages(node.commands, scope, line);
      break;
    case 'Command':
      walkStages([node], scope, line);
      break;
    case 'Redirected':
      walk(node.command, { ...scope, toFile: readRedirects(node.redirects, line).stdoutToFile || scope.toFile }, line);
      break;
    case 'BraceGroup':
      walk(node.body, scope, line);
      break;
    case 'Subshell':
      inside('subshell', [node.body]);
      break;
    case 'If':
      inside('loop-or-conditional', [
        node.clause,
        node.then,
        ...node.elif.flatMap((elif) => [elif.clause, elif.then]),
        node.else,
      ]);
      break;
    case 'Case':
      readWord(node.word, line);
      inside(
        'loop-or-conditional',
        node.items.map((item) => item.body),
      );
      break;
    case 'For':
    case 'Select':
      for (const word of node.wordlist ?? []) readWord(word, line);
      inside('loop-or-conditional', [node.body], { repeats: true });
      break;
    case 'ArithmeticFor':
    case 'While':
      inside('loop-or-conditional', ['clause' in node ? node.clause : undefined, node.body], { repeats: true });
      break;
    case 'Function':
      inside('function', [node.body], { repeats: true });
      break;
    case 'Coproc':
      inside('background', [node.body], { background: true });
      break;
    case 'TestCommand':
    case 'ArithmeticCommand':
      line.forms.add('loop-or-conditional');
      break;
  }
}

/** A compound stage is flattened: each pipeline inside it flows on into the simple stages that follow. */
function walkStages(nodes: readonly SyntaxNode[], scope: Scope, line: ShellLine): void {
  const compoundAt = nodes.findLastIndex((node) => node.type !== 'Command');
  const simple = (nodes.slice(compoundAt + 1) as Command[]).map((command) => readCommand(command, line));
  const last = simple.at(-1);
  if (last && scope.toFile) last.stdoutToFile = true;
  const stages = [...simple, ...scope.downstream];
  if (compoundAt < 0) {
    scope.into.push({ stages, repeats: scope.repeats, background: scope.background });
    return;
  }
  if (compoundAt > 0) walkStages(nodes.slice(0, compoundAt), { ...scope, downstream: [], toFile: false }, line);
  walk(nodes[compoundAt], { ...scope, downstream: stages, toFile: scope.toFile && !last }, line);
}

function readCommand(command: Command, line: ShellLine): SimpleCommand {
  const assignments: Record<string, string> = {};
  const words = (item: Command['args'][number]): readonly Word[] => {
    if (item.type === 'Word') return [item];
    return item.value.type === 'Word' ? [item.value] : item.value.elements;
  };
  for (const item of command.prefix) {
    if (item.type !== 'Assignment') continue;
    for (const word of words(item)) readWord(word, line);
    assignments[item.name] = item.value.type === 'Word' ? item.value.value : '';
  }
  const items = command.name ? [command.name, ...command.args] : [];
  return {
    argv: items.map((item) => (item.type === 'Word' ? item.value : item.text)),
    assignments,
    computed: items.flatMap(words).filter((word) => readWord(word, line)).length > 0,
    ...readRedirects(command.redirects, line),
  };
}

function readRedirects(
  redirects: readonly Redirection[],
  line: ShellLine,
): Pick<SimpleCommand, 'stdinText' | 'stdinFile' | 'stdoutToFile' | 'stdoutFile'> {
  const found: ReturnType<typeof readRedirects> = { stdoutToFile: false };
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      line.forms.add('here-document');
      readWord(redirect.body, line);
      found.stdinText = redirect.body.text;
      continue;
    }
    if (redirect.target) readWord(redirect.target, line);
    const target = redirect.target?.value ?? '';
    const merges = redirect.operator === '>&' && /^\d+$/.test(target);
    line.forms.add(merges ? 'stream-merge' : 'redirection');
    if (redirect.type === 'HereString') found.stdinText = target;
    else if (redirect.operator === '<') found.stdinFile = target;
    else if (!redirect.operator.startsWith('<') && !merges) {
      const isStdout =
        !redirect.descriptor || (redirect.descriptor.type === 'FileDescriptor' && redirect.descriptor.value === 1);
      if (isStdout) found.stdoutToFile = !/^(?:\/dev\/(?:std|tty|fd\/)|\/proc\/self\/fd\/|>\()/.test(target);
      if (isStdout && found.stdoutToFile) found.stdoutFile = target;
    }
  }
  return found;
}

/** Notes the expansions in a word, and returns whether it has any. */
function readWord({ parts = [] }: { parts?: readonly WordPart[] | undefined }, line: ShellLine): boolean {
  let computed = false;
  for (const part of parts) {
    if (part.type === 'CommandExpansion' || part.type === 'ProcessSubstitution') {
      line.forms.add('substitution');
      walk(part.script, topScope(line.substituted), line);
      computed = true;
    } else if (
      part.type === 'SimpleExpansion' ||
      part.type === 'ParameterExpansion' ||
      part.type === 'ArithmeticExpansion'
    ) {
      line.forms.add('expansion');
      // `${x:-$(…)}` and `$(( $(…) ))` hide a command that is not listed in `substituted`.
      if (/\$\(|`/.test(part.text.slice(2))) line.forms.add('substitution');
      computed = true;
    } else if ('parts' in part && readWord(part, line)) computed = true;
  }
  return computed;
}

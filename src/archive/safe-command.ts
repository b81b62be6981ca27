// A command line as it may be stored. No list of patterns can find every secret, so this keeps only what is known to
// be harmless: `vault login s.3kT9` is stored as `vault login ***`.
import { type Command, parse, type Redirection, type SyntaxNode } from 'unbash';
import { HIDDEN, safeArgument, safeProgram } from './safe-words.js';

const MAX_LENGTH = 200;
/** Far more than fits in the result, and a bound on the time that a huge here-document takes. */
const MAX_READ = 4000;
const CUT = '…';
const SHELL = /(?:^|\/)(?:ba|z|da)?sh$/;
const SCRIPT_FLAG = /^-[a-z]*c$/;

/** The programs, subcommands, flag names and paths of a line. With `cwd`, any path that exists there is known too. */
export function safeCommand(line: string, cwd?: string): string {
  const safe = safeScript(line.slice(0, MAX_READ), cwd);
  return safe.length > MAX_LENGTH ? `${safe.slice(0, MAX_LENGTH)} ${CUT}` : safe;
}

function safeScript(text: string, cwd?: string): string {
  const script = parse(text);
  // After a syntax error, a word that looks like a program may be the rest of a quoted password.
  return script.errors?.length ? `${safeNode(script.commands[0], cwd)} ${CUT}`.trim() : safeNode(script, cwd);
}

function safeNode(node: SyntaxNode | undefined, cwd?: string): string {
  const joined = (nodes: readonly SyntaxNode[], before: (at: number) => string): string =>
    nodes.map((child, at) => (at > 0 ? before(at) : '') + safeNode(child, cwd)).join('');
  switch (node?.type) {
    case undefined:
      return '';
    case 'Script':
    case 'CompoundList':
      return joined(node.commands, () => '; ');
    case 'AndOr':
    case 'Pipeline':
      return joined(node.commands, (at) => ` ${node.operators[at - 1]} `);
    case 'Statement':
    case 'Redirected':
      return safeNode(node.command, cwd);
    case 'Subshell':
    case 'BraceGroup':
      return `(${safeNode(node.body, cwd)})`;
    case 'For':
    case 'While':
      return `${node.type.toLowerCase()} ${CUT}; do ${safeNode(node.body, cwd)}; done`;
    case 'Command':
      return safeSimpleCommand(node, cwd);
    default:
      return CUT;
  }
}

function safeSimpleCommand({ prefix, name, args, redirects }: Command, cwd?: string): string {
  const assignments = prefix.flatMap((item) => (item.type === 'Assignment' ? [`${item.name}=${HIDDEN}`] : []));
  const words = args.map((item) => (item.type === 'Word' ? item.value : item.text));
  const runsScript = SHELL.test(name?.value ?? '');
  const safeWords = words.map((word, at) =>
    runsScript && SCRIPT_FLAG.test(words[at - 1] ?? '') ? `'${safeScript(word, cwd)}'` : safeArgument(word, cwd),
  );
  const program = name ? [safeProgram(name.value)] : [];
  return [...assignments, ...program, ...safeWords, ...redirects.map((item) => safeRedirect(item, cwd))].join(' ');
}

function safeRedirect(redirect: Redirection, cwd?: string): string {
  if (redirect.type !== 'Redirect') return `<<${HIDDEN}`;
  const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : '';
  return `${descriptor}${redirect.operator}${safeArgument(redirect.target?.value ?? '', cwd)}`;
}

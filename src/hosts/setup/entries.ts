// Makes a host's settings hold exactly the entries of rclm's that are wanted.
import { isDeepStrictEqual } from 'node:util';
import { getNodePath, getNodeValue, type Node } from 'jsonc-parser';
import { sourceOf } from '../../json-text.js';
import { append, parseObject, remove, valueAt } from './json-members.js';

/** An item of the array at `at`, or the value at `at`. */
export type Entry = { at: string[]; item: unknown } | { at: string[]; value: unknown };

/** The text of each array or object that was empty before rclm added to it, by its path. It is put back, not removed. */
export type Empties = Record<string, string>;

/** A hook's command, whichever launcher and event it names. */
const OWN_COMMAND = /(?:^|\/)rclm['"]? hook (?:--project )?(\w+)/;
/** The path of a host's shell prefix. */
const OWN_PREFIX = /\/rclm-shell$/;
/** An allow rule for recall through a launcher. */
const OWN_RULE = /^\w+\(.*\/(?:rclm|hooks)\/rclm'? recall(?::\*)?\)$/;

/** Adds what is missing and removes rclm's other entries for this host. It notes in `empties` what it fills. */
export function setEntries(text: string, host: string, wanted: readonly Entry[], empties: Empties): string {
  const nextStale = (current: string): Node | undefined => {
    const root = parseObject(current);
    const kept = wanted.map((entry) => find(root, entry));
    return ownMembers(root, host).find((node) => !kept.some((entry) => entry && holds(entry, node)));
  };
  let result = text;
  for (let stale = nextStale(result); stale; stale = nextStale(result)) result = prune(result, stale, empties);
  return wanted.reduce((current, entry) => add(current, entry, empties), result);
}

export const isOwnCommand = (command: unknown, host: string): boolean =>
  OWN_COMMAND.exec(String(command))?.[1] === host;

export const isAllowRule = (entry: Entry): boolean => 'item' in entry && OWN_RULE.test(String(entry.item));

export const hasEntry = (text: string, entry: Entry): boolean => find(parseObject(text), entry) !== undefined;

function find(root: Node, entry: Entry): Node | undefined {
  const node = valueAt(root, entry.at);
  // The parser's objects have no prototype.
  const equals = (found: Node, value: unknown): boolean =>
    isDeepStrictEqual(structuredClone(getNodeValue(found)), value);
  if ('value' in entry) return node && equals(node, entry.value) ? node : undefined;
  return node?.type === 'array' ? node.children?.find((item) => equals(item, entry.item)) : undefined;
}

const holds = (outer: Node, inner: Node): boolean =>
  inner.offset >= outer.offset && inner.offset < outer.offset + outer.length;

function ownMembers(node: Node, host: string): Node[] {
  const command = (valueAt(node, ['command']) ?? valueAt(node, ['bash']))?.value;
  const isItem = node.parent?.type === 'array';
  const isAllowed = isItem && /^allow/.test(String(getNodePath(node).at(-2)));
  const isOwn = isItem
    ? isOwnCommand(command, host) || (isAllowed && OWN_RULE.test(node.value))
    : OWN_PREFIX.test(node.value);
  return isOwn ? [node] : (node.children ?? []).flatMap((child) => ownMembers(child, host));
}

/** Removes a value, and each container around it that is there only for its sake. */
function prune(text: string, value: Node, empties: Empties): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const container = member.parent as Node;
  const result = remove(text, member);
  const end = container.offset + container.length - (text.length - result.length);
  const path = getNodePath(container);
  const original = empties[JSON.stringify(path)] ?? (container.parent ? undefined : '{}');
  const left = withoutSpace(result.slice(container.offset, end));
  if (original !== undefined && left === withoutSpace(original))
    return result.slice(0, container.offset) + original + result.slice(end);
  if (left.length > 2 || !container.parent) return result;
  // A group of hooks goes with its last hook.
  const isGroup = path.length > 1 && path.at(-1) === 'hooks';
  return prune(text, isGroup ? (container.parent?.parent as Node) : container, empties);
}

const withoutSpace = (text: string): string => text.replace(/\s/g, '');

function add(text: string, entry: Entry, empties: Empties): string {
  const root = parseObject(text);
  if (find(root, entry)) return text;
  const { at } = entry;
  const depth = at.findLastIndex((_, index) => valueAt(root, at.slice(0, index + 1))) + 1;
  const container = valueAt(root, at.slice(0, depth)) as Node;
  const [key, ...missing] = at.slice(depth);
  const name = `"${at.slice(0, depth).join('.')}"`;
  if (key === undefined && 'value' in entry) throw new Error(`${name} is already set`);
  const expected = key === undefined ? 'array' : 'object';
  if (container.type !== expected) throw new Error(`${name} must be an ${expected}, but is of type ${container.type}`);

  if (!container.children?.length) empties[JSON.stringify(at.slice(0, depth))] = sourceOf(text, container);
  const leaf = 'value' in entry ? entry.value : key === undefined ? entry.item : [entry.item];
  return append(
    text,
    container,
    key,
    missing.reduceRight((value, name) => ({ [name]: value }), leaf),
  );
}

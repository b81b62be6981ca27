// The words in which each language says what its outline shows.
import type { Node } from '@vscode/tree-sitter-wasm';

export type { Node };

/** Marks lines as shown, from the first through the last, counted from 0. */
export type Show = (first: number, last?: number) => void;

/** Shows what it wants of a node, and returns the nodes to look at next. */
export type Visit = (node: Node, show: Show) => (Node | null)[];

/** By the type of node in the language's grammar. A node of any other type is left out, with all that is in it. */
export type Visits = Readonly<Record<string, Visit>>;

export const rowOf = (node: Node): number => node.startPosition.row;

/** Some nodes include their line's end, and so reach column 0 of the next line. */
function lastRowOf(node: Node): number {
  const { row, column } = node.endPosition;
  return column === 0 ? Math.max(row - 1, rowOf(node)) : row;
}

export const whole: Visit = (node, show) => {
  show(rowOf(node), lastRowOf(node));
  return [];
};

export const firstLine: Visit = (node, show) => {
  show(rowOf(node));
  return [];
};

/** Shows nothing of the node itself. */
export const lookInside: Visit = (node) => node.namedChildren;

/** The first line, and whatever the things in it show. */
export const opening: Visit = (node, show) => {
  show(rowOf(node));
  return node.namedChildren;
};

/** Up to the line on which the body opens. All of a declaration that has no body. */
export const signature: Visit = (node, show) => {
  const body = node.childForFieldName('body');
  show(rowOf(node), body ? rowOf(body) : lastRowOf(node));
  return [];
};

export const signatureAndMembers: Visit = (node, show) => {
  signature(node, show);
  return node.childForFieldName('body')?.namedChildren ?? [];
};

/** The same visit for several types, which are separated by spaces. */
export const each = (types: string, visit: Visit): Visits =>
  Object.fromEntries(types.split(/\s+/).map((type) => [type, visit]));

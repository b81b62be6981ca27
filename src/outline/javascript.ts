// TypeScript and JavaScript, JSX included.
import {
  each,
  firstLine,
  lookInside,
  type Node,
  opening,
  rowOf,
  signature,
  signatureAndMembers,
  type Visit,
  type Visits,
  whole,
} from './visit.js';

const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function'];
const FUNCTIONS = ['function_declaration', 'generator_function_declaration'];
const CLASSES = ['class_declaration', 'abstract_class_declaration', 'class'];
const SUITES = ['describe', 'context', 'suite'];
const TESTS = ['it', 'test'];

const isFunction = (node: Node | null): boolean => FUNCTION_VALUES.includes(node?.type ?? '');

/** What counts inside a block or a callback. Its other variables are local. */
function declarationsIn(block: Node | null | undefined): (Node | null)[] {
  return (block?.namedChildren ?? []).filter((node) => {
    if ([...FUNCTIONS, ...CLASSES].includes(node?.type ?? '')) return true;
    const first = node?.firstNamedChild;
    if (first?.type === 'variable_declarator') return isFunction(first.childForFieldName('value'));
    if (first?.type === 'assignment_expression') return isFunction(first.childForFieldName('right'));
    return first?.type === 'call_expression';
  });
}

/** Up to the arrow, since what follows on the next line is the body. */
const arrowFunction: Visit = (node, show) => {
  upTo('body')(node, show);
  return [];
};

/** Shows a name up to the `=` or `:` before its value. The value shows more if it is a function, a class or an object. */
function upTo(field: string): Visit {
  return (node, show) => {
    const value = node.childForFieldName(field);
    show(rowOf(node), rowOf(value?.previousSibling ?? node));
    return [value];
  };
}

const exported: Visit = (node, show) => {
  const field = ['declaration', 'value'].find((name) => node.childForFieldName(name));
  return (field ? upTo(field) : whole)(node, show);
};

/** An object's data is left out, but for the keys that lead to a method. */
const property: Visit = (node, show) => {
  const value = node.childForFieldName('value');
  const holdsCode =
    value?.type === 'object' && value.descendantsOfType([...FUNCTION_VALUES, 'method_definition']).length > 0;
  return isFunction(value) || holdsCode ? upTo('value')(node, show) : [];
};

/** `describe` for `describe.each(rows)('name', …)`. */
function firstNameOf(callee: Node | null): string {
  let first = callee;
  while (first?.firstNamedChild) first = first.firstNamedChild;
  return first?.text ?? '';
}

const call: Visit = (node, show) => {
  const callee = node.childForFieldName('function');
  const given = node.childForFieldName('arguments')?.namedChildren ?? [];
  const callback = given.findLast(isFunction)?.childForFieldName('body');
  // A module that wraps itself in a function: `(function () { … })()`.
  if (callee?.type === 'parenthesized_expression')
    return [...declarationsIn(callee.firstNamedChild?.childForFieldName('body')), ...declarationsIn(callback)];

  const name = firstNameOf(callee);
  if (SUITES.includes(name) || TESTS.includes(name)) {
    show(rowOf(node));
    show(rowOf(given[0] ?? node));
    return SUITES.includes(name) || callee?.text.endsWith('.describe') ? declarationsIn(callback) : [];
  }
  // A wrapper around a component or an object of methods: `const View = memo(() => …)`.
  const isValue = node.parent?.type !== 'expression_statement';
  return isValue ? given.filter((argument) => isFunction(argument) || argument?.type === 'object') : [];
};

export const JAVASCRIPT: Visits = {
  ...each('import_statement import_alias decorator', whole),
  ...each('function_signature method_signature abstract_method_signature', whole),
  ...each('call_signature construct_signature index_signature', whole),
  ...each([...FUNCTIONS, ...FUNCTION_VALUES, 'method_definition'].join(' '), signature),
  ...each([...CLASSES, 'interface_declaration', 'internal_module', 'module'].join(' '), signatureAndMembers),
  ...each('type_alias_declaration enum_declaration property_signature', firstLine),
  ...each('lexical_declaration variable_declaration', opening),
  ...each('variable_declarator public_field_definition', upTo('value')),
  ...each('object as_expression satisfies_expression parenthesized_expression unary_expression', lookInside),
  ...each('if_statement else_clause try_statement', lookInside),
  ambient_declaration: (node, show) =>
    opening(node, show).flatMap((child) => (child?.type === 'statement_block' ? child.namedChildren : child)),
  arrow_function: arrowFunction,
  statement_block: declarationsIn,
  export_statement: exported,
  expression_statement: lookInside,
  assignment_expression: upTo('right'),
  pair: property,
  call_expression: call,
};

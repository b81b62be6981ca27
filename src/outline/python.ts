import { each, firstLine, lookInside, type Node, rowOf, type Visit, type Visits, whole } from './visit.js';

const IMPORTS = 'import_statement import_from_statement future_import_statement';

/** A body starts at its first statement, so the signature ends at the colon. */
const header: Visit = (node, show) => {
  const colon = node.children.findLast((child) => child?.type === ':');
  show(rowOf(node), rowOf(colon ?? node));
  return [];
};

const classAndMembers: Visit = (node, show) => {
  header(node, show);
  return node.childForFieldName('body')?.namedChildren ?? [];
};

const assignment: Visit = (node, show) => (node.firstNamedChild?.type === 'assignment' ? firstLine(node, show) : []);

const DECLARATIONS =
  `${IMPORTS} function_definition class_definition decorated_definition if_statement try_statement`.split(' ');
const isDeclaration = (node: Node | null): boolean => DECLARATIONS.includes(node?.type ?? '');

/** A branch shows with its condition when it declares something, as `if TYPE_CHECKING:` does. */
const branch: Visit = (node, show) => {
  const block = node.namedChildren.find((child) => child?.type === 'block');
  const declared = block?.namedChildren.filter(isDeclaration) ?? [];
  if (declared.length > 0) header(node, show);
  return [...declared, ...node.namedChildren.filter((child) => child?.type.endsWith('_clause'))];
};

export const PYTHON: Visits = {
  ...each(`${IMPORTS} decorator`, whole),
  ...each('if_statement elif_clause else_clause try_statement except_clause finally_clause with_statement', branch),
  decorated_definition: lookInside,
  function_definition: header,
  class_definition: classAndMembers,
  expression_statement: assignment,
  type_alias_statement: firstLine,
};

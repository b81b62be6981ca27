import { each, firstLine, lookInside, opening, rowOf, signature, type Visit, type Visits, whole } from './visit.js';

/** Up to where the type's own text starts, after any type parameters. Of the types, only an interface shows more. */
const namedType: Visit = (node, show) => {
  const type = node.childForFieldName('type');
  show(rowOf(node), rowOf(type ?? node));
  return [type];
};

export const GO: Visits = {
  ...each('package_clause import_declaration method_elem type_elem', whole),
  ...each('function_declaration method_declaration', signature),
  ...each('type_declaration const_declaration var_declaration', opening),
  ...each('type_spec type_alias', namedType),
  ...each('const_spec var_spec', firstLine),
  ...each('interface_type var_spec_list', lookInside),
};

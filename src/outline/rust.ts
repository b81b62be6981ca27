import { each, firstLine, lookInside, signature, signatureAndMembers, type Visits, whole } from './visit.js';

export const RUST: Visits = {
  ...each('use_declaration extern_crate_declaration attribute_item inner_attribute_item', whole),
  ...each('function_signature_item associated_type', whole),
  ...each('function_item struct_item enum_item union_item', signature),
  ...each('mod_item impl_item trait_item foreign_mod_item', signatureAndMembers),
  ...each('const_item static_item type_item macro_definition macro_invocation', firstLine),
  // A macro call that ends in a semicolon.
  expression_statement: lookInside,
};

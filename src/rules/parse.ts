import { OUTPUT_TYPES, type OutputType, PATTERN_ROLES, type Rule } from '../model/rule.js';
import { compileSyntax } from './parse-syntax.js';
import { type Field, readDocuments } from './yaml-field.js';

const FIELDS = [
  'name',
  'about',
  'commands',
  'output',
  'finishes',
  'unattended',
  'flags',
  'syntax',
  'detect',
  'patterns',
] as const;
const TYPES = Object.keys(OUTPUT_TYPES) as OutputType[];

/** Validates and compiles the rules of one YAML file, a rule per document. Errors name the file and line. */
export function parseRules(text: string, file: string): Rule[] {
  return readDocuments(text, file).map(compileRule);
}

function compileRule(document: Field): Rule {
  const fields = document.versioned(FIELDS);
  const name = fields.name.text();
  if (!/^[\w.+-]+$/.test(name)) fields.name.expected('letters, digits, dots and dashes');
  const syntax = fields.syntax.optional() && compileSyntax(fields.syntax);
  const isOnlySyntax = syntax && !fields.commands.optional() && !fields.detect.optional();
  const rule: Rule = {
    name,
    about: fields.about.optional()?.text() ?? name,
    commands: fields.commands.list().map((command) => command.commandWords()),
    output: isOnlySyntax ? 'answer' : fields.output.oneOf(TYPES),
    finishes: fields.finishes.yesOrNo(),
    unattended: fields.unattended.yesOrNo(),
    flags: fields.flags.each([...TYPES, 'live'], (flags) => flags.texts()),
    syntax,
    detect: fields.detect.pattern(),
    patterns: fields.patterns.each(PATTERN_ROLES, (field) => field.pattern()),
  };
  if (rule.commands.length === 0 && !rule.detect && !syntax)
    document.fail('a rule needs commands or detect, or it would never apply');
  return rule;
}

import { OUTPUT_TYPES, type OutputType, PATTERN_ROLES, type Rule } from '../model/rule.js';
import { type Field, readDocuments } from './yaml-field.js';

const FIELDS = [
  'name',
  'about',
  'commands',
  'output',
  'finishes',
  'unattended',
  'flags',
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
  const rule: Rule = {
    name,
    about: fields.about.optional()?.text() ?? name,
    commands: fields.commands.list().map((command) => command.commandWords()),
    output: fields.output.oneOf(TYPES),
    finishes: fields.finishes.yesOrNo(),
    unattended: fields.unattended.yesOrNo(),
    flags: fields.flags.each([...TYPES, 'live'], (flags) => flags.texts()),
    detect: compilePattern(fields.detect),
    patterns: fields.patterns.each(PATTERN_ROLES, compilePattern),
  };
  if (rule.commands.length === 0 && !rule.detect)
    document.fail('a rule needs commands or detect, or it would never apply');
  return rule;
}

/** A list of patterns becomes one, so none may refer to a group by name or number. */
function compilePattern(field: Field): string | undefined {
  const sources = field.list().map((item) => {
    const source = item.text();
    if (/\\[1-9]|\(\?<\w/.test(source.replaceAll('\\\\', '')))
      item.fail('a pattern takes no named groups or back-references');
    try {
      new RegExp(source);
    } catch (error) {
      item.fail((error as Error).message);
    }
    return source;
  });
  return sources.join('|') || undefined;
}

// Follows a script's syntax tree with stand-ins for its tools, to learn what it calls and what becomes of the results.
// Nothing of the script is executed. Syntax that is not listed here makes the script unrecognised.
import type { AnyNode, CallExpression, Function as FunctionNode, MemberExpression, Pattern, Program } from 'acorn';
import { fields } from '../../transcripts/json.js';
import {
  type Callback,
  callMethod,
  concatenate,
  type Fields,
  holdsOutput,
  isLiteral,
  known,
  member,
  Output,
  stringify,
  UNKNOWN,
  unrecognised,
  type Value,
} from './values.js';

export interface ScriptCall {
  tool: string;
  /** A text, or the fields that are known before the script runs. */
  input: string | Record<string, unknown>;
}

export interface Trace {
  calls: ScriptCall[];
  printed: Value[];
}

/** The tools whose result is a command's output. */
export const RUNS_COMMAND = /^(?:exec_command|shell_command)$/;
export const POLLS_COMMAND = 'write_stdin';

/** Real scripts take a few hundred steps. */
const MAX_STEPS = 20_000;

class Scope {
  readonly own: Fields = new Map();
  constructor(private readonly outer?: Scope) {}

  holding(name: string): Fields | undefined {
    return this.own.has(name) ? this.own : this.outer?.holding(name);
  }
}

/** Throws for a script that may do more with a command's output than print it. */
export function trace(program: Program): Trace {
  const tracer = new Tracer();
  const scope = new Scope(tracer.globals());
  for (const statement of program.body) tracer.run(statement, scope);
  return { calls: tracer.calls, printed: tracer.printed };
}

function resultOf(tool: string): Value {
  if (tool === 'shell_command') return new Output();
  if (!RUNS_COMMAND.test(tool) && tool !== POLLS_COMMAND) return UNKNOWN;
  const facts = ['chunk_id', 'wall_time_seconds', 'exit_code', 'session_id'];
  return new Map<string, Value>([
    ...facts.map((name): [string, Value] => [name, UNKNOWN]),
    ['output', new Output()],
    // It measures the output, so it too may only be printed.
    ['original_token_count', new Output()],
  ]);
}

class Tracer {
  readonly calls: ScriptCall[] = [];
  readonly printed: Value[] = [];
  private steps = 0;
  /** How many conditions are open. Both of their branches are followed, so neither may change a variable. */
  private branches = 0;

  globals(): Scope {
    const print: Callback = (value) => void this.printed.push(value instanceof Output ? value : stringify(value));
    const settled = (value: Value): Fields => new Map<string, Value>().set('status', UNKNOWN).set('value', value);
    const allSettled: Callback = (list) => callMethod(list, 'map', [settled]);
    const scope = new Scope();
    scope.own
      .set('undefined', undefined)
      .set('text', print)
      .set('String', (value) => concatenate([value]))
      .set(
        'JSON',
        new Map().set('stringify', (value: Value, replacer: Value) => (replacer ? unrecognised() : stringify(value))),
      )
      .set('Promise', new Map().set('all', (list: Value) => list).set('allSettled', allSettled));
    return scope;
  }

  run(node: AnyNode, scope: Scope): void {
    this.step();
    switch (node.type) {
      case 'EmptyStatement':
        return;
      case 'ExpressionStatement':
        return void this.value(node.expression, scope);
      case 'VariableDeclaration':
        // A `var` outlives its block, which scopes do not follow.
        if (node.kind === 'var') unrecognised();
        for (const { id, init } of node.declarations) this.bind(id, init && this.value(init, scope), scope);
        return;
      case 'BlockStatement': {
        const inner = new Scope(scope);
        for (const statement of node.body) this.run(statement, inner);
        return;
      }
      case 'IfStatement':
        this.value(node.test, scope);
        this.branch(() => {
          this.run(node.consequent, scope);
          if (node.alternate) this.run(node.alternate, scope);
        });
        return;
      case 'ForOfStatement':
        if (node.left.type !== 'VariableDeclaration') unrecognised();
        for (const item of this.list(node.right, scope)) {
          const inner = new Scope(scope);
          for (const { id } of node.left.declarations) this.bind(id, item, inner);
          this.run(node.body, inner);
        }
        return;
      default:
        unrecognised();
    }
  }

  private value(node: AnyNode, scope: Scope): Value {
    this.step();
    const of = (inner: AnyNode): Value => this.value(inner, scope);
    switch (node.type) {
      case 'Literal':
        return node.regex || node.bigint ? unrecognised() : (node.value as Value);
      case 'Identifier':
        return (scope.holding(node.name) ?? unrecognised()).get(node.name);
      case 'TemplateLiteral':
        return concatenate(
          node.quasis.flatMap(({ value }, at) => [value.cooked, ...node.expressions.slice(at, at + 1).map(of)]),
        );
      case 'AwaitExpression':
        return of(node.argument);
      case 'ChainExpression':
        return of(node.expression);
      case 'ArrayExpression':
        return node.elements.map((element) => of(element ?? unrecognised()));
      case 'ObjectExpression':
        return new Map(node.properties.flatMap((property) => this.entries(property, scope)));
      case 'MemberExpression':
        return member(of(node.object), this.key(node, scope));
      case 'ArrowFunctionExpression':
        return (...values) => this.invoke(node, values, scope);
      case 'CallExpression':
        return this.call(node, scope);
      case 'UnaryExpression':
        return holdsOutput(of(node.argument)) || node.operator === 'delete' ? unrecognised() : UNKNOWN;
      case 'BinaryExpression':
        return operate(node.operator, of(node.left), of(node.right));
      case 'LogicalExpression': {
        // `r.output || '(none)'` asks only whether there is output, which shortening does not change.
        const left = of(node.left);
        return this.branch(() => either(left, of(node.right)));
      }
      case 'ConditionalExpression':
        of(node.test);
        return this.branch(() => either(of(node.consequent), of(node.alternate)));
      case 'AssignmentExpression': {
        if (node.operator !== '+=' || node.left.type !== 'Identifier' || this.branches > 0) unrecognised();
        const sum = operate('+', of(node.left), of(node.right));
        scope.holding(node.left.name)?.set(node.left.name, sum);
        return sum;
      }
      default:
        return unrecognised();
    }
  }

  private call({ callee, arguments: given }: CallExpression, scope: Scope): Value {
    const values = given.map((node) => this.value(node, scope));
    if (callee.type !== 'MemberExpression') return apply(this.value(callee, scope), values);
    const name = this.key(callee, scope);
    if (typeof name !== 'string') unrecognised();
    if (callee.object.type === 'Identifier' && callee.object.name === 'tools' && !scope.holding('tools')) {
      if (holdsOutput(values)) unrecognised();
      const input = known(values[0]);
      this.calls.push({ tool: name, input: typeof input === 'string' ? input : fields(input) });
      return resultOf(name);
    }
    const owner = this.value(callee.object, scope);
    if (owner instanceof Map) return apply(owner.get(name), values);
    if (!Array.isArray(owner) || name !== 'push') return callMethod(owner, name, values);
    return this.branches > 0 ? unrecognised() : owner.push(...values);
  }

  /** A function may return only as its last statement. */
  private invoke({ params, body }: FunctionNode, values: readonly Value[], outer: Scope): Value {
    const scope = new Scope(outer);
    for (const [at, parameter] of params.entries()) this.bind(parameter, values[at], scope);
    if (body.type !== 'BlockStatement') return this.value(body, scope);
    for (const statement of body.body) {
      if (statement.type === 'ReturnStatement') return statement.argument && this.value(statement.argument, scope);
      this.run(statement, scope);
    }
    return undefined;
  }

  private bind(pattern: Pattern, value: Value, scope: Scope): void {
    if (pattern.type === 'Identifier') scope.own.set(pattern.name, value);
    else if (pattern.type === 'ArrayPattern') {
      for (const [at, element] of pattern.elements.entries()) if (element) this.bind(element, member(value, at), scope);
    } else if (pattern.type === 'ObjectPattern') {
      for (const property of pattern.properties) {
        if (property.type !== 'Property') unrecognised();
        this.bind(property.value, member(value, this.name(property.key, property.computed, scope)), scope);
      }
    } else unrecognised();
  }

  private entries(property: AnyNode, scope: Scope): [string, Value][] {
    if (property.type === 'SpreadElement') {
      const spread = this.value(property.argument, scope);
      return spread instanceof Map ? [...spread] : unrecognised();
    }
    if (property.type !== 'Property') unrecognised();
    const name = this.name(property.key, property.computed, scope);
    return isLiteral(name) ? [[String(name), this.value(property.value, scope)]] : unrecognised();
  }

  private key({ property, computed }: MemberExpression, scope: Scope): Value {
    return this.name(property, computed, scope);
  }

  private name(node: AnyNode, isComputed: boolean, scope: Scope): Value {
    return node.type === 'Identifier' && !isComputed ? node.name : this.value(node, scope);
  }

  private list(node: AnyNode, scope: Scope): Value[] {
    const list = this.value(node, scope);
    return Array.isArray(list) ? list : unrecognised();
  }

  private branch<T>(follow: () => T): T {
    this.branches++;
    const result = follow();
    this.branches--;
    return result;
  }

  private step(): void {
    if (++this.steps > MAX_STEPS) unrecognised();
  }
}

const apply = (callee: Value, values: Value[]): Value =>
  typeof callee === 'function' ? callee(...values) : unrecognised();

function operate(operator: string, left: Value, right: Value): Value {
  if (operator !== '+') return holdsOutput([left, right]) ? unrecognised() : UNKNOWN;
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  return concatenate([left, right]);
}

/** One of two values, and it is not known which. */
function either(one: Value, other: Value): Value {
  const isText = (value: Value): boolean => isLiteral(value) || value === UNKNOWN || value instanceof Output;
  return isText(one) && isText(other) ? concatenate([UNKNOWN, one, other]) : unrecognised();
}

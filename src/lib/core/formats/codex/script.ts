/** In code mode the model writes JavaScript that calls its tools. Some logs hold only that script. */

import { parse, type AnyNode } from 'acorn';
import { base } from 'acorn-walk';
import { asArray, asObject, type JsonObject } from '../json';

export interface ScriptCall {
  tool: string;
  input: JsonObject;
}

/** A call under one of these may run many times, or never. */
const UNCERTAIN = /^(?:If|Conditional|Logical|Switch|Catch|For|While|DoWhile|Function|Arrow)/;

const CHANGES_LIST = ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse'];
const MOST_ROUNDS = 200;
const LABEL = /(?<=\btext\(["'`](?:\\n)?)[^"'`$\\\n]{1,60}(?=\\n|["'`]\))/g;

/** A text into which the script puts values that it computes, as in `gh pr create --body ${quote(body)}`. */
class PartlyKnown {
  readonly text: string;

  constructor(pieces: unknown[]) {
    const isKnown = (piece: unknown): boolean => /^(?:string|number)$/.test(typeof piece);
    this.text = pieces.map((piece) => (isKnown(piece) ? piece : '${…}')).join('');
  }
}

/** A command tells what it is for even with gaps in it. Any other text with gaps, such as a patch, is left out. */
function inputFrom(given: unknown): JsonObject {
  if (typeof given === 'string') return { input: given };
  const fields = given instanceof PartlyKnown ? [] : Object.entries(asObject(given));
  return Object.fromEntries(
    fields.flatMap(([name, value]) => {
      if (!(value instanceof PartlyKnown)) return [[name, value]];
      return name === 'cmd' && !/apply_?patch|<</.test(value.text) ? [[name, value.text]] : [];
    }),
  );
}

const fieldOf = (value: unknown, key: AnyNode, isComputed: boolean): unknown =>
  key.type === 'Identifier' && !isComputed && Object.hasOwn(asObject(value), key.name)
    ? asObject(value)[key.name]
    : undefined;

/** The value of an expression that needs no running. Undefined for any other. */
function valueOf(node: AnyNode | null | undefined, constants: Map<string, unknown>): unknown {
  const of = (inner: AnyNode | null | undefined): unknown => valueOf(inner, constants);
  const concat = (pieces: unknown[]): string | undefined =>
    pieces.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;
  switch (node?.type) {
    case 'Literal':
      return node.regex || node.bigint ? undefined : node.value;
    case 'Identifier':
      return constants.get(node.name);
    case 'BinaryExpression':
      return node.operator === '+' ? concat([of(node.left), of(node.right)]) : undefined;
    case 'TemplateLiteral': {
      const pieces = node.quasis.flatMap(({ value, tail }, at) => [
        value.cooked,
        tail ? '' : of(node.expressions[at]),
      ]);
      return concat(pieces) ?? new PartlyKnown(pieces);
    }
    case 'TaggedTemplateExpression': {
      const [only, other] = node.quasi.quasis;
      return memberOf(node.tag, 'String') === 'raw' && !other ? only?.value.raw : undefined;
    }
    case 'MemberExpression':
      return fieldOf(of(node.object), node.property, node.computed);
    case 'ArrayExpression':
      return node.elements.some((item) => item?.type === 'SpreadElement')
        ? undefined
        : node.elements.map(of);
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type !== 'Property') return [];
          const { key, value } = property;
          const known = of(value);
          return known === undefined
            ? []
            : [[key.type === 'Identifier' ? key.name : of(key), known]];
        }),
      );
    default:
      return undefined;
  }
}

/** The `b` of `a.b`, where `a` is the given name. */
function memberOf(node: AnyNode, object: string): string | undefined {
  if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier') return undefined;
  return node.object.name === object && node.property.type === 'Identifier'
    ? node.property.name
    : undefined;
}

type Constants = Map<string, unknown>;

/** Gives the names in `cmd`, `[name, cmd]` or `{ cmd }` their values. */
function bind(pattern: AnyNode | null | undefined, value: unknown, constants: Constants): void {
  if (pattern?.type === 'Identifier') constants.set(pattern.name, value);
  if (pattern?.type === 'AssignmentPattern') bind(pattern.left, value, constants);
  if (pattern?.type === 'ArrayPattern')
    pattern.elements.forEach((inner, at) => bind(inner, asArray(value)[at], constants));
  for (const property of pattern?.type === 'ObjectPattern' ? pattern.properties : []) {
    if (property.type === 'Property')
      bind(property.value, fieldOf(value, property.key, property.computed), constants);
  }
}

/** What holds where a part of the script runs. */
interface Scope {
  constants: Constants;
  /** It runs exactly once. */
  isSure: boolean;
}

export interface Script {
  /** In their order. One that is not sure to run exactly once is undefined. */
  calls: (ScriptCall | undefined)[];
  /** Calls that run side by side print as each ends, so the order of the output tells nothing. */
  printsInOrder: boolean;
  /** Which of `output`, `exit_code` and `session_id` it prints as they are. */
  fields: Set<string>;
  /** The headings that it prints above an output, as in `text("LINT\n" + r.output)`. */
  labels: Set<string>;
  /** Its one command is followed by polls of that command's process, which are not among `calls`. */
  pollsToEnd?: boolean;
}

/** An output that the script cuts or searches, as in `r.output.slice(-200)`, is not printed as it is. */
function fieldsIn(source: string): Set<string> {
  const fields = new Set(source.match(/(?<=\.)(?:output|exit_code|session_id)\b/g));
  const isReworked = /\.(?:slice|substring|split|match|replace(?:All)?|filter)\(/.test(source);
  if (isReworked || !/\btext\(/.test(source)) fields.delete('output');
  // A script that polls by itself may keep the id to itself.
  if (/session_id"?: ?[a-z]/i.test(source)) fields.delete('session_id');
  return fields;
}

/** Reads a script without running it. A loop over a list that it spells out is read once an item. */
export function readScript(source: string): Script {
  const script: Script = {
    calls: [],
    printsInOrder: true,
    fields: fieldsIn(source),
    labels: new Set(source.match(LABEL)),
  };
  let ownPolls = 0;
  let rounds = 0;
  const inner = ({ constants }: Scope, isSure: boolean): Scope => ({
    constants: new Map(constants),
    isSure,
  });
  const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
  /** The scope of each round, where the list is known and nothing can change it or end the loop. */
  const roundsOf = (
    list: AnyNode,
    item: AnyNode | undefined,
    body: AnyNode,
    scope: Scope,
  ): Scope[] => {
    const items = valueOf(list, scope.constants);
    const isKnown =
      Array.isArray(items) &&
      (rounds += items.length) <= MOST_ROUNDS &&
      !/\b(?:break|continue|throw)\b|\bif\b[^]*\breturn\b/.test(textOf(body)) &&
      !CHANGES_LIST.some((method) => source.includes(`${textOf(list)}.${method}(`));
    return (isKnown ? items : [undefined]).map((value) => {
      const round = inner(scope, scope.isSure && isKnown);
      bind(item, value, round.constants);
      return round;
    });
  };
  const visit = (node: AnyNode, scope: Scope): void => {
    if (node.type === 'ForOfStatement') {
      const { left, right, body } = node;
      visit(right, scope);
      const item = left.type === 'VariableDeclaration' ? left.declarations[0]?.id : left;
      return roundsOf(right, item, body, scope).forEach((round) => visit(body, round));
    }
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const [callback] = node.arguments;
      const { object, property } = node.callee;
      const isEach = property.type === 'Identifier' && property.name === 'map';
      if (isEach && callback?.type === 'ArrowFunctionExpression') {
        const { params, body } = callback;
        visit(object, scope);
        if (/\bawait\b[^]*\btext\(|\btext\([^]*\bawait\b|\.then\(/.test(textOf(body)))
          script.printsInOrder = false;
        return roundsOf(object, params[0], body, scope).forEach((round) => visit(body, round));
      }
      if (property.type === 'Identifier' && property.name === 'then') script.printsInOrder = false;
    }
    const isUncertain = UNCERTAIN.test(node.type);
    const within =
      isUncertain || node.type === 'BlockStatement'
        ? inner(scope, scope.isSure && !isUncertain)
        : scope;
    // acorn-walk hands a function or a class on to itself under a general name, which would never end here.
    const walker = /Function/.test(node.type)
      ? 'Function'
      : /^Class[DE]/.test(node.type)
        ? 'Class'
        : node.type;
    const visitChild = base[walker] as (node: AnyNode, scope: Scope, next: typeof visit) => void;
    visitChild(node, within, visit);
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations)
        bind(
          id,
          node.kind === 'const' ? valueOf(init, scope.constants) : undefined,
          scope.constants,
        );
    }
    const tool = node.type === 'CallExpression' && memberOf(node.callee, 'tools');
    if (!tool) return;
    const input = inputFrom(valueOf(node.arguments[0], scope.constants));
    const [first, second] = script.calls;
    const isOwnPoll = tool === 'write_stdin' && input.session_id === undefined && first && !second;
    if (isOwnPoll) ownPolls++;
    else script.calls.push(scope.isSure ? { tool, input } : undefined);
  };
  try {
    const options = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };
    visit(parse(source, { ecmaVersion: 'latest', ...options }), {
      constants: new Map(),
      isSure: true,
    });
  } catch {
    // A script that does not parse never ran.
    script.calls = [];
  }
  if (ownPolls && script.calls.length > 1) script.calls.push(undefined);
  else if (ownPolls) script.pollsToEnd = true;
  return script;
}

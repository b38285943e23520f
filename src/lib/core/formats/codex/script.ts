/** In code mode the model writes JavaScript that calls its tools. Some logs hold only that script. */

import { parse, type AnyNode } from 'acorn';
import { ancestor } from 'acorn-walk';
import { asObject, type JsonObject } from '../json';

export interface ScriptCall {
  tool: string;
  input: JsonObject;
}

/** A call under one of these may run many times, or never. */
const UNCERTAIN = /^(?:If|Conditional|Logical|Switch|Catch|For|While|DoWhile|Function|Arrow)/;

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
    case 'TemplateLiteral':
      return concat(
        node.quasis.flatMap(({ value, tail }, at) => [
          value.cooked,
          tail ? '' : of(node.expressions[at]),
        ]),
      );
    case 'TaggedTemplateExpression': {
      const [only, other] = node.quasi.quasis;
      return memberOf(node.tag, 'String') === 'raw' && !other ? only?.value.raw : undefined;
    }
    case 'ArrayExpression':
      return node.elements.map(of);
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

/** A script's calls in their order. One that is not sure to run exactly once is undefined. */
export function callsIn(script: string): (ScriptCall | undefined)[] {
  const calls: (ScriptCall | undefined)[] = [];
  const constants = new Map<string, unknown>();
  try {
    const options = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };
    ancestor(parse(script, { ecmaVersion: 'latest', ...options }), {
      VariableDeclarator({ id, init }, _, above) {
        const declaration = above.at(-2) as AnyNode;
        const isConstant =
          declaration.type === 'VariableDeclaration' && declaration.kind === 'const';
        if (id.type === 'Identifier' && isConstant)
          constants.set(id.name, valueOf(init, constants));
      },
      CallExpression({ callee, arguments: [first] }, _, above) {
        const tool = memberOf(callee, 'tools');
        if (!tool) return;
        const given = valueOf(first, constants);
        const input = typeof given === 'string' ? { input: given } : asObject(given);
        calls.push(above.some(({ type }) => UNCERTAIN.test(type)) ? undefined : { tool, input });
      },
    });
  } catch {
    // A script that does not parse never ran.
    return [];
  }
  return calls;
}

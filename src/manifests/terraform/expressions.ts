import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../util/collections';
import { limits } from '../../util/limits';
import { openIf, Unknown } from '../value';
import type { HclEntry, Expression, Heredoc } from './syntax';

export const childrenOf = (node: Node): Node[] => node.namedChildren.filter(({ type }) => type !== 'comment');

const textOf = (node: Node, text: string): string => text.slice(node.startIndex, node.endIndex);

/** A block's type, then its labels. */
export const labelsOf = (block: Node, text: string): string[] =>
  childrenOf(block)
    .filter(({ type }) => type === 'identifier' || type === 'string_lit')
    .map((label) => textOf(label, text).replaceAll('"', ''));

/** Attributes by name. Nested blocks of one type make a list, which a `dynamic` block leaves open. */
export function bodyOf(members: readonly Node[], start: number, text: string, depth = 0): Expression {
  const entries = new Map<string, HclEntry>();
  for (const member of members.filter(({ type }) => type === 'attribute')) {
    const [name, value] = childrenOf(member);
    if (!name || !value) continue;
    entries.set(textOf(name, text), { keyStart: name.startIndex, expression: expressionOf(value, text, depth + 1) });
  }
  const blocks = members
    .filter(({ type }) => type === 'block' && depth < limits.nesting)
    .map((node) => ({ node, labels: labelsOf(node, text) }));
  for (const [type, group] of groupBy(blocks, ({ labels }) => labels[labels[0] === 'dynamic' ? 1 : 0] ?? '')) {
    const bodies = group
      .filter(({ labels }) => labels[0] !== 'dynamic')
      .map(({ node }) => {
        const body = childrenOf(node).find((child) => child.type === 'body');
        return bodyOf(body ? childrenOf(body) : [], node.startIndex, text, depth + 1);
      });
    const keyStart = group[0].node.startIndex;
    entries.set(type, { keyStart, expression: listOf(bodies, keyStart, bodies.length < group.length) });
  }
  return mappingOf(entries, start, false);
}

function listOf(items: readonly Expression[], start: number, open: boolean): Expression {
  const value = items.map((item) => item.value);
  const entries = new Map(items.map((expression, index) => [index, { keyStart: expression.start, expression }]));
  return { value: openIf(open, value), start, entries };
}

function mappingOf(entries: ReadonlyMap<string, HclEntry>, start: number, open: boolean): Expression {
  const value = Object.fromEntries(Array.from(entries, ([key, { expression }]) => [key, expression.value]));
  return { value: openIf(open, value), start, entries };
}

const loading = /^(template)?file\(\s*"(?:\$\{path\.module\}\/)?([^"$%\\]+)"\s*[,)]/;
const wrappers = new Set(['expression', 'literal_value', 'template_expr', 'collection_value']);

function expressionOf(node: Node, text: string, depth: number): Expression {
  const start = node.startIndex;
  const written = textOf(node, text);
  const unknown = { value: new Unknown('terraform', written), start };
  if (depth > limits.nesting) return unknown;
  const children = childrenOf(node);
  const [first, second] = children;
  if (wrappers.has(node.type)) {
    return first && !second ? expressionOf(first, text, depth + Number(first.type === 'expression')) : unknown;
  }
  const ofType = (type: string) => children.filter((child) => child.type === type);

  switch (node.type) {
    case 'null_lit':
      return { value: null, start };
    case 'bool_lit':
      return { value: written === 'true', start };
    case 'numeric_lit':
      return { value: Number(written), start };
    case 'string_lit':
    case 'quoted_template': {
      const inner = written.slice(1, -1);
      const isLiteral = !children.some(
        ({ type }) => type === 'template_interpolation' || type === 'template_directive',
      );
      return { value: isLiteral ? unescaped(inner) : new Unknown('terraform', inner), start: start + 1 };
    }
    case 'heredoc_template':
      return heredocOf(node, children, text);
    case 'tuple':
      return listOf(
        ofType('expression').map((item) => expressionOf(item, text, depth + 1)),
        start,
        false,
      );
    case 'object':
      return objectOf(ofType('object_elem'), start, text, depth);
    case 'function_call': {
      const [, template, path] = loading.exec(written) ?? [];
      if (path) return { ...unknown, load: { path, isTemplate: Boolean(template) } };
      const argument = /^(?:yaml|json)(?:en|de)code\b/.test(written) && second && childrenOf(second)[0];
      return argument ? { ...unknown, argument: expressionOf(argument, text, depth + 1) } : unknown;
    }
    default:
      return unknown;
  }
}

function objectOf(elements: readonly Node[], start: number, text: string, depth: number): Expression {
  const entries = new Map<string, HclEntry>();
  let open = false;
  for (const element of elements) {
    const [key, value] = childrenOf(element);
    if (!key || !value) continue;
    const written = textOf(key, text);
    const name = /^[\p{L}\p{N}_-]+$/u.test(written) ? written : expressionOf(key, text, depth + 1).value;
    if (typeof name !== 'string') open = true;
    else entries.set(name, { keyStart: key.startIndex, expression: expressionOf(value, text, depth + 1) });
  }
  return mappingOf(entries, start, open);
}

const controls: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const unescaped = (written: string): string =>
  written.replace(/\\(?:u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))|([$%])\4\{/g, (_, short, long, char, sign) => {
    if (sign) return `${sign}{`;
    return char ? (controls[char] ?? char) : String.fromCodePoint(Number.parseInt(short ?? long, 16));
  });

// The grammar's literals leave out white space, so the text is cut from the file.
function heredocOf(node: Node, children: readonly Node[], text: string): Expression {
  const start = text.indexOf('\n', node.startIndex) + 1;
  const end = Math.max(start, text.lastIndexOf('\n', node.endIndex - 1) + 1);
  const body = text.slice(start, end);
  const margins = text.startsWith('<<-', node.startIndex) ? (body.match(/^[ \t]*(?=\S)/gm) ?? ['']) : [''];
  const heredoc: Heredoc = {
    start,
    end,
    indent: margins.reduce((least, { length }) => Math.min(least, length), Infinity),
    interpolations: children
      .filter(({ type }) => type === 'template_interpolation' || type === 'template_directive')
      .map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex })),
  };
  const flush = body.replace(new RegExp(`^[ \\t]{${heredoc.indent}}`, 'gm'), '');
  const isLiteral = !heredoc.interpolations.length;
  return { value: isLiteral ? flush.replace(/([$%])\1\{/g, '$1{') : new Unknown('terraform', flush), start, heredoc };
}

import type { ASTNode } from '@marcbachmann/cel-js';

const loops = new Set(['all', 'exists', 'exists_one', 'map', 'filter']);
const namespaces = new Set(['optional', 'cel']);

const charged = (source: string, weight = 1): string => `metered(${source}, ${weight})`;
const all = (nodes: readonly ASTNode[]): string => nodes.map(meteredSource).join(', ');
const ownName = (name: string): string => (name === 'matches' ? 'goMatches' : name);

/**
 * cel-js has no cost limit, so a rule is written out again to pay, through `metered` and `built`, for what it loops
 * over, searches and builds. Its own `serialize` will not do: it drops the brackets in `a - (b - c)`.
 */
export function meteredSource(node: ASTNode): string {
  switch (node.op) {
    case 'value':
      return node.input.slice(node.start, node.end);
    case 'id':
      return node.args;
    case '.':
    case '.?':
      return `${meteredSource(node.args[0])}${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `${meteredSource(node.args[0])}${node.op.slice(0, -1)}${meteredSource(node.args[1])}]`;
    case '!_':
    case '-_':
      return `(${node.op[0]}${meteredSource(node.args)})`;
    case 'list':
      return `built([${all(node.args)}])`;
    case 'map':
      return `built({${node.args.map((entry) => entry.map(meteredSource).join(': ')).join(', ')}})`;
    case '?:':
      return `(${meteredSource(node.args[0])} ? ${meteredSource(node.args[1])} : ${meteredSource(node.args[2])})`;
    case 'call': {
      const [name, parts] = node.args;
      return `${ownName(name)}(${name === 'matches' ? parts.map((part) => charged(meteredSource(part))).join(', ') : all(parts)})`;
    }
    case 'rcall': {
      const [name, receiver, parts] = node.args;
      const [target, rest] = [meteredSource(receiver), all(parts)];
      const weight = loops.has(name) ? Math.ceil(rest.length / 20) : 1;
      return `${namespaces.has(target) || name === 'size' ? target : charged(target, weight)}.${ownName(name)}(${rest})`;
    }
    default: {
      const [left, right] = [meteredSource(node.args[0]), meteredSource(node.args[1])];
      if (node.op === '+') return charged(`${left} + ${right}`);
      const searches = node.op === 'in' || node.op === '==' || node.op === '!=';
      return `(${left} ${node.op} ${searches && node.args[1].op !== 'value' ? charged(right) : right})`;
    }
  }
}

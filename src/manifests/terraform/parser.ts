import grammar from '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm';
import { Language, type Node, Parser } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm';
import { bodyOf, childrenOf, labelsOf } from './expressions';
import type { FileSyntax, HclParser } from './syntax';

export async function loadHclParser(): Promise<HclParser> {
  await Parser.init({ wasmBinary: runtime });
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return (text) => {
    const tree = parser.parse(text);
    try {
      return tree ? syntaxOf(tree.rootNode, text) : { blocks: [], errorAt: 0 };
    } finally {
      tree?.delete();
    }
  };
}

function syntaxOf(root: Node, text: string): FileSyntax {
  const members = childrenOf(root).flatMap((node) => (node.type === 'body' ? childrenOf(node) : node));
  const sound = members.filter((node) => !node.hasError);
  const blocks = sound
    .filter(({ type }) => type === 'block')
    .map((block) => {
      const [type = '', ...labels] = labelsOf(block, text);
      const body = childrenOf(block).find((node) => node.type === 'body');
      return { type, labels, body: bodyOf(body ? childrenOf(body) : [], block.startIndex, text) };
    });
  const attributes = sound.filter(({ type }) => type === 'attribute');
  if (attributes.length) blocks.push({ type: 'values', labels: [], body: bodyOf(attributes, 0, text) });
  return { blocks, errorAt: root.hasError ? (members.find((node) => node.hasError)?.startIndex ?? 0) : undefined };
}

import { directoryOf, resolveIn } from '../../tree/paths';
import { perFile, type SourceFile, type Tree } from '../../tree/source-file';
import { cached } from '../../util/collections';
import { joined, type Reading } from '../document';
import { readYaml } from '../yaml/read-yaml';
import type { TerraformBlock } from './block';
import { readHeredoc } from './heredoc';
import { appliedBy, blocksIn, isTerraform, manifestAttributeOf } from './read-terraform';
import type { Span } from './syntax';

const loadOf = (block: TerraformBlock) => block.loadAt(manifestAttributeOf(block) ?? '');

/** The resources that take their manifest from a file, by the path of that file. */
export function loadersIn(tree: Tree, read: (file: SourceFile) => Reading): Map<string, TerraformBlock[]> {
  const loaders = new Map<string, TerraformBlock[]>();
  for (const file of tree.values()) {
    if (!isTerraform(file.path) || !file.text.includes('_manifest"') || !file.text.includes('file(')) continue;
    for (const block of blocksIn(read(file))) {
      const load = loadOf(block);
      const path = load && resolveIn(directoryOf(file.path), load.path);
      if (path && !isTerraform(path)) cached(loaders, path, () => []).push(block);
    }
  }
  return loaders;
}

const lastReading = perFile<{ blocks?: readonly TerraformBlock[]; reading?: Reading }>(() => ({}));

/** A file as each of the resources that load it applies it. */
export function readLoaded(file: SourceFile, blocks: readonly TerraformBlock[]): Reading {
  const last = lastReading(file);
  const isSame = last.blocks?.length === blocks.length && last.blocks.every((block, index) => block === blocks[index]);
  if (last.reading && isSame) return last.reading;
  const { text } = file;
  const readings = blocks.map((block) =>
    appliedBy(
      block,
      loadOf(block)?.isTemplate
        ? readHeredoc(file, { start: 0, end: text.length, indent: 0, interpolations: interpolationsIn(text) })
        : readYaml(file, text, 0, 'terraform'),
    ),
  );
  const reading = { ...joined(readings), flaws: readings[0]?.flaws ?? [] };
  Object.assign(last, { blocks, reading });
  return reading;
}

/** Each `${...}`, and each outermost `%{ if }` or `%{ for }` with all that it encloses. */
function interpolationsIn(text: string): Span[] {
  const spans: Span[] = [];
  let [start, braces, blocks] = [0, 0, 0];
  for (const { 0: mark, 1: keyword, index } of text.matchAll(/\$\$\{|%%\{|%\{~?\s*(if|for|end)?|\$?\{|\}/g)) {
    if (!braces) {
      if (!/^[$%]\{/.test(mark)) continue;
      if (!blocks) start = index;
      if (keyword) blocks += keyword === 'end' ? -1 : 1;
    }
    braces += mark === '}' ? -1 : 1;
    if (!braces && blocks <= 0) spans.push({ start, end: index + 1 });
  }
  return spans;
}

import { readFileSync } from 'node:fs';

export const pageOf = (id) => readFileSync(`docs/rules/${id}.md`, 'utf8');

export const sectionOf = (page, title) => page.split(/^## /m).find((section) => section.startsWith(`${title}\n`)) ?? '';

/** The files and options of an example, in the form that docs/architecture.md gives. */
export function exampleIn(section) {
  const example = { base: {}, head: {}, operators: {} };
  const captioned = /^`([^`\n]+)`(, before the change)?:\n+(`{3,})\w*\n([\s\S]*?)^\3$/gm;
  for (const [, path, before, , text] of section.matchAll(captioned)) example[before ? 'base' : 'head'][path] = text;
  for (const [, path] of section.matchAll(/^`([^`\n]+)` is deleted\.$/gm)) example.head[path] = null;
  for (const [, id, release] of section.matchAll(/`--operator ([\w-]+)=([\w.-]+)`/g)) example.operators[id] = release;
  return example;
}

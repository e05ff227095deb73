import type { SourceFile } from '../tree/source-file';
import { type Document, type Reading, withValue } from './document';
import { Masks } from './masking/masks';
import { isSyntaxFlaw, readMasked, withoutSyntaxFlaws } from './masking/read-masked';
import { rewriteStrings, type StringMeaning } from './rewrite';
import { type Path, textAt, Unknown } from './value';
import { readYaml } from './yaml/read-yaml';

// Flux, envsubst, `templatefile` and OpenShift. `$${x}` is an escape, and `${1}` a group of a regular expression.
const variable = /(?<!\$)\$\{(?:#?[A-Za-z_](?:[^{}\n]|\$\{[^{}\n]*\}){0,200}|\{\w+\})\}/g;

const otherPlaceholders = [
  /\$\([A-Z_][A-Z\d_]*\)/, // Kustomize `vars`
  /<path:[^<>#\s]+#[^<>\n]+>/, // Argo CD Vault Plugin
  /\bref\+[a-z\d]+:\/\//, // vals
  /#\{[A-Za-z_][\w.-]*\}/, // Octopus Deploy, and token replacement in pipelines
];
const placeholder = new RegExp([variable, ...otherPlaceholders].map(({ source }) => source).join('|'));

// With this annotation the Vault Plugin also takes short placeholders.
const [shortFormsOn, shortForm] = ['avp.kubernetes.io/path', /<[\w .|-]+>/];

// `op inject` fills these in. Elsewhere than in a Secret's values, an operator is meant to read them.
const isInjected = (text: string, [field]: Path): boolean =>
  (field === 'data' || field === 'stringData') && /^(?:\{\{\s*)?op:\/\//.test(text);

/** A quick test that lets no placeholder through. */
export const mayHavePlaceholders = (text: string): boolean =>
  /[$<+]|#\{|op:\/\//.test(text) && /\$[{($]|#\{|<path:|ref\+|avp\.kubernetes|op:\/\//.test(text);

export const placeholderOrText: StringMeaning = (text, path) => {
  const [parent, key] = [path.at(-2), path.at(-1)];
  const namesGroups = parent === 'regexp' && key === 'target';
  // Flux halves a doubled `$`, and so does Go, so what reaches the operator depends on the tool.
  if (namesGroups && text.includes('$$')) return new Unknown('variable', text);
  if (!placeholder.test(text) && !isInjected(text, path)) return text;
  // An inline patch is read as YAML later, and gets its unknowns then.
  const isPatch = (key === 'patch' || parent === 'patchesStrategicMerge') && /^[\s-]*[\w"$]+: |^\s*\[/m.test(text);
  return namesGroups || isPatch ? text : new Unknown('variable', text);
};

/** The document with an unknown for each string that a tool fills in at deploy time. */
export function withPlaceholders(document: Document): Document {
  const annotation = (name: string) => textAt(document.value, 'metadata', 'annotations', name);
  if (annotation('kustomize.toolkit.fluxcd.io/substitute') === 'disabled') return document;
  const meaningOf: StringMeaning =
    annotation(shortFormsOn) === undefined
      ? placeholderOrText
      : (text, path) => (shortForm.test(text) ? new Unknown('variable', text) : placeholderOrText(text, path));
  return withValue(document, rewriteStrings(document.value, meaningOf));
}

/** Reads YAML that may hold placeholders. */
export function readWithPlaceholders(file: SourceFile, form: Document['form']): Reading {
  const reading = readYaml(file, file.text, 0, form);
  if (!reading.flaws.some(isSyntaxFlaw)) return { ...reading, documents: reading.documents.map(withPlaceholders) };

  // In a flow collection the braces of a variable are YAML's too.
  const masks = new Masks('variable');
  const text = file.text.replace(variable, (written) => masks.cover({ written, literal: written }));
  const masked = readMasked(file, { text, offset: 0, masks, gaps: [] }, form);
  const documents = masked.documents.map(withPlaceholders);
  const printsLines = /^[ \t]*\$\{[^\n]*\}[ \t]*$/m.test(file.text);
  return printsLines ? withoutSyntaxFlaws(file, { ...masked, documents }, 'substitution') : { ...masked, documents };
}

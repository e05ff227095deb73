import type { SourceFile } from '../tree/source-file';
import { type Document, type Reading, unread, withValue } from './document';
import { readTemplate } from './helm/read-template';
import { isSyntaxFlaw } from './masking/read-masked';
import { rewriteStrings } from './rewrite';
import { textAt, Unknown } from './value';

const jinjaStatement = /\{%[-+]?\s*(?:if|for|set|raw|include|macro|extends|block|import|from)\b/;
const jinjaVariable = /\{\{-?\s*(?!(?:end|else|break|continue|now|nil)\b)[A-Za-z_]\w*(?:[.[(]|\s*(?:\}\}|\|))/;
const goDeployValue = /\{\{[^{}]*(?:\.(?:Values|Release|Chart|Env|Environment|StateValues)\b|\brequiredEnv\b)/;
const inName = /\n {0,4}name(?:space)?:[^\n#]*\{\{/;

/** Braces that no secret operator gives a meaning to. */
const foreignBraces = new RegExp([jinjaStatement, jinjaVariable, goDeployValue].map(({ source }) => source).join('|'));

const notRun = (language: string) => unread(`it is a ${language} template, which is only YAML once it has run`);

/** Reads a file that says by its name that it is a template. Undefined for any other, and for mere `${...}`. */
export function readNamedTemplate(file: SourceFile): Reading | undefined {
  const extension = /\.(j2|jinja2?|gotmpl|tmpl|tpl|tftpl)(?:\.ya?ml)?$/i.exec(file.path)?.[1]?.toLowerCase();
  if (extension === undefined) return undefined;
  if (extension.startsWith('j')) return notRun('Jinja');
  // Such a file is usually a pattern to fill in by hand, and stands beside the result.
  if (extension === 'tmpl') return unread('it is a template, and nothing says what fills it in');
  // Terraform leaves `{{` alone.
  const isGo = extension === 'gotmpl' || (extension !== 'tftpl' && !file.text.includes('${'));
  return isGo && file.text.includes('{{') && !jinjaStatement.test(file.text) ? readTemplate(file) : undefined;
}

/**
 * Corrects the reading of a file outside any chart that some other template engine runs first. Braces in a string are
 * otherwise the operator's own, and an unquoted `{{ .password }}` is the mistake that kubectl says it is.
 */
export function allowingForTemplates(file: SourceFile, reading: Reading): Reading {
  const { text } = file;
  if (reading.flaws.some(isSyntaxFlaw)) {
    if (jinjaStatement.test(text)) return notRun('Jinja');
    if (/%\{~?\s*(?:if|for)\b/.test(text)) return notRun('Terraform');
    if (!hasBracesOutsideTemplates(text)) return reading;
    return /\{\{-?\s*(?:[.$]|if |range |with |include )/.test(text) ? readTemplate(file) : notRun('Jinja');
  }
  const isTemplate = text.includes('{{') && (foreignBraces.test(text) || inName.test(text));
  return isTemplate ? { ...reading, documents: reading.documents.map(withForeignBracesUnknown) } : reading;
}

/** Whether there are braces at the margin, in a foreign form, or above any field that could hold a template. */
function hasBracesOutsideTemplates(text: string): boolean {
  const code = text.replace(/^[ \t]*#.*/gm, '');
  const [first, firstTemplate] = [code.indexOf('{{'), code.search(/template\w*:|webhook:/i)];
  return first >= 0 && (firstTemplate < 0 || first < firstTemplate || /^\{\{/m.test(code) || foreignBraces.test(code));
}

function withForeignBracesUnknown(document: Document): Document {
  if (!textAt(document.value, 'kind')) return document;
  // No object can be applied under such a name, so something must fill in all of its braces.
  const isFilledIn = ['name', 'namespace'].some((key) => textAt(document.value, 'metadata', key)?.includes('{{'));
  const value = rewriteStrings(document.value, (text, path) => {
    // Braces in chart values are for the chart's `tpl`.
    if (!text.includes('{{') || path.includes('values') || path.includes('valuesObject')) return text;
    // In an operator's template, `{{ password }}` is more likely a missing dot.
    const isForeign = path.some((step) => /template/i.test(`${step}`)) ? goDeployValue : foreignBraces;
    return isFilledIn || isForeign.test(text) ? new Unknown('variable', text) : text;
  });
  return withValue(document, value);
}

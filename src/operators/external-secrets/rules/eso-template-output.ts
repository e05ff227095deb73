import { shownKey } from '../../../manifests/field-names';
import { isList, isMapping, textAt, type Value, valueAt } from '../../../manifests/value';
import { readYaml } from '../../../manifests/yaml/read-yaml';
import type { Resource } from '../../../releases/resource';
import { contentFault, type TemplateFault } from '../../../rules/go-templates';
import type { Rule } from '../../../rules/rule';
import { checkMetadata } from '../../../schema/metadata';
import { cached } from '../../../util/collections';
import { filledIn, holes } from '../../../util/go/holes';
import type { TemplateNeeds } from '../../../util/go/template';
import { engineV2 } from '../engines';
import { asList, isFetching, specOf } from '../spec';
import { placeOf, siteInTemplate, type Text, templateOf, templatesOf, templatingKinds } from '../templates';

export const esoTemplateOutput: Rule = {
  id: 'eso-template-output',
  summary: 'A template runs, but what it prints cannot go into the Secret',
  severity: 'error',
  effect: 'fails',
  kinds: templatingKinds,
  resource(resource, report, snapshot) {
    const { texts, engine } = templatesOf(resource, snapshot);
    for (const text of engine ? texts : []) {
      const fault = text.key === undefined && engine !== engineV2 ? undefined : faultIn(text, resource);
      if (!fault) continue;
      const { what, ...rest } = fault;
      const message = `What the template ${placeOf(text)} prints ${what}, so ${resource.title} fails to sync.`;
      report({ site: siteInTemplate(resource, text.path), message, ...rest });
    }
  },
};

function faultIn({ needs, target, key, holder }: Text, resource: Resource): TemplateFault | undefined {
  if (needs.output === undefined || !(target === 'data' || target === 'labels' || target === 'annotations'))
    return undefined;
  // Braces that come out of a template are escaped for a tool that renders the file first.
  if (needs.output.includes('{{')) return undefined;
  if (key === undefined) {
    const { fault, value } = cached(mappings, needs, () => mappingIn(needs, resource));
    return fault ?? (target === 'labels' && isFetching(resource) ? labelFault(value) : undefined);
  }
  if (!isFetching(resource) || valueAt(specOf(resource), 'target', 'manifest')) return undefined;
  if (target === 'labels') return labelFault({ label: filledIn(needs.output) });
  const template = templateOf(resource);
  const isReplaced = holder && valueAt(template, 'data', key) !== undefined;
  const isDecoded = holder && asList(template.templateFrom).some((each) => valueAt(each, 'valuesDecodingStrategy'));
  if (target !== 'data' || isReplaced || isDecoded) return undefined;
  return contentFault(textAt(template, 'type'), key, needs.output);
}

const labelFault = (labels: Value | undefined): TemplateFault | undefined =>
  labels && checkMetadata({ metadata: { labels } }, false, true).length
    ? {
        what: 'is no valid label',
        advice:
          'A label holds at most 63 letters, digits, `-`, `_` and `.`. Shorten it with `trunc 63`, or use an annotation.',
      }
    : undefined;

interface TemplateOutput {
  readonly value?: Value;
  readonly fault?: TemplateFault;
}

const mappings = new WeakMap<TemplateNeeds, TemplateOutput>();

/** An unknown value that starts a line, and is not just a key, may be any lines of YAML. */
const mayAddLines = new RegExp(`^[ \\t]*${holes.text}(?!\\S*: )`, 'm');

function mappingIn({ output = '' }: TemplateNeeds, { document }: Resource): TemplateOutput {
  if (mayAddLines.test(output) || /^---|\$[{(A-Z]/m.test(output)) return {};
  const advice =
    'Print one `key: value` line for each key. For the text of a file, write `key: |` and indent it below.';
  // Each hole differs from the others, as two keys have to.
  let count = 0;
  const text = filledIn(output.replaceAll(holes.text, () => `a${count++}`));
  const { documents, flaws, notChecked } = readYaml(document.file, text);
  const value = documents[0]?.value;
  if (value === undefined) {
    // The values decide, since one may bring its own quotes.
    const fault = { what: 'is not YAML', advice, severity: count ? 'warning' : 'error' } as const;
    return flaws.length && !notChecked.length ? { fault } : {};
  }
  if (value === null) return {};
  if (!isMapping(value)) return { fault: { what: 'is no YAML mapping', advice } };
  const nested = Object.keys(value).find((key) => isMapping(value[key]) || isList(value[key]));
  if (nested === undefined) return { value: count ? undefined : value };
  return { fault: { what: `has a mapping or list under ${shownKey(nested)}, where only text may stand`, advice } };
}

import type { FieldSite } from '../../manifests/document';
import { shownField, shownKey } from '../../manifests/field-names';
import { isOpen, type Mapping, mayGrow, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import type { Installation } from '../../releases/pin';
import type { Resource } from '../../releases/resource';
import type { Engine } from '../../rules/go-templates';
import type { Snapshot } from '../../secrets/snapshot';
import { cached } from '../../util/collections';
import { needsOf, type TemplateNeeds } from '../../util/go/template';
import { engineV1, engineV2 } from './engines';
import { asList, asMapping, fetchingKinds, innerPushSpec, innerSpec, keepingLast, specOf } from './spec';
import { storedTemplates } from './stored-templates';

export { renamedInV2 } from './engines';

const templatePaths: Readonly<Record<string, Path>> = {
  ExternalSecret: ['spec', 'target', 'template'],
  ClusterExternalSecret: [...innerSpec, 'target', 'template'],
  PushSecret: ['spec', 'template'],
  ClusterPushSecret: [...innerPushSpec, 'template'],
};

export const templatingKinds = Object.keys(templatePaths);

export function templateOf({ kind, value }: Resource): Mapping {
  const path = templatePaths[kind];
  return asMapping(path && valueAt(value, ...path));
}

export const siteInTemplate = (resource: Resource, path: Path): FieldSite =>
  resource.siteOf([...(templatePaths[resource.kind] ?? []), ...path]);

function engineOf(resource: Resource, template: Mapping): Engine | undefined {
  // A PushSecret has the field too, and passes over it.
  if (!fetchingKinds.includes(resource.kind)) return engineV2;
  const byDefault = resource.version === 'v1alpha1' ? 'v1' : 'v2';
  const version = template.engineVersion ?? (isOpen(template) ? undefined : byDefault);
  if (version === 'v2') return engineV2;
  return version === 'v1' ? engineV1 : undefined;
}

/** One text that the operator renders. */
export interface Text {
  /** Of the field that holds or names it, from the template. */
  readonly path: Path;
  readonly needs: TemplateNeeds;
  /** In lower case: `data`, `labels`, `annotations`, or a path in a target that is no Secret. */
  readonly target: string | undefined;
  /** The key that it gives a value to. Without one, it prints a YAML mapping of keys and values. */
  readonly key?: string;
  /** Where it is written, if that is in another object. */
  readonly holder?: { readonly kind: string; readonly key: string };
}

/** "in `data.url`", to follow "The template". */
export const placeOf = ({ path, holder }: Text): string =>
  holder ? `under ${shownKey(holder.key)} in the ${holder.kind}` : `in ${shownField(path)}`;

export interface Templates {
  /** Undefined when it is only known at deploy time. */
  readonly engine?: Engine | undefined;
  readonly texts: readonly Text[];
  /** False when some text is elsewhere, or only known at deploy time. */
  readonly complete: boolean;
}

const none: Templates = { texts: [], complete: false };

const delimiters = new WeakMap<Installation, boolean>();

/** The templates of an operator that runs with other delimiters cannot be read. */
const usesBraces = ({ pins }: Installation): boolean =>
  !pins.some(({ flags }) => flags?.some((flag) => /^--template-(left|right)-delimiter/.test(flag)));

export const templatesOf = keepingLast((resource, snapshot: Snapshot): Templates => {
  const { template, creationPolicy } = asMapping(specOf(resource).target);
  // With `None` nothing is written, so nothing is rendered.
  const isRun = fetchingKinds.includes(resource.kind) ? template && creationPolicy !== 'None' : true;
  return isRun && cached(delimiters, resource.installation, usesBraces) ? read(resource, snapshot) : none;
});

function read(resource: Resource, snapshot: Snapshot): Templates {
  const template = templateOf(resource);
  const engine = engineOf(resource, template);
  const texts: Text[] = [];
  let complete = !isOpen(template) && !mayGrow(template.templateFrom) && !mayGrow(template.metadata);
  const addAll = (entries: Value | undefined, holder: Path, target: string): void => {
    complete &&= !mayGrow(entries);
    const byKey = asMapping(entries);
    for (const key in byKey) {
      const text = byKey[key];
      if (typeof text !== 'string') complete &&= text === null;
      // Without a type, no rule has a say on a plain value.
      else if (text.includes('{{') || (template.type && target === 'data'))
        texts.push({ path: [...holder, key], needs: needsOf(text, engine), target, key });
    }
  };

  addAll(template.data, ['data'], 'data');
  asList(template.templateFrom).forEach((source, index) => {
    const { literal, configMap, secret, target: written = 'data' } = asMapping(source);
    const target = textAt(written)?.toLowerCase();
    const at = ['templateFrom', index];
    complete &&= !configMap && !secret && !mayGrow(source) && !mayGrow(literal);
    if (typeof literal === 'string') texts.push({ path: [...at, 'literal'], needs: needsOf(literal, engine), target });
    for (const { path, kind, key, text, isMapping } of storedTemplates(resource, source, snapshot)) {
      if (typeof text !== 'string') continue;
      const holder = { kind, key };
      texts.push({
        path: [...at, ...path],
        needs: needsOf(text, engine),
        target,
        key: isMapping ? undefined : key,
        holder,
      });
    }
  });
  if (template.metadata && engine === engineV2 && resource.runs('>=0.7.0') !== 'never') {
    for (const part of ['labels', 'annotations']) addAll(asMapping(template.metadata)[part], ['metadata', part], part);
  }
  return { engine, texts, complete };
}

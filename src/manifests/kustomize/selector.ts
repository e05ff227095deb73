import { splitApiVersion } from '../manifest';
import { type Mapping, mappingAt, textAt, type Value } from '../value';
import { type Item, type Name, nameOf } from './item';
import { matchesWhole } from './name-pattern';

/** `other-version` means that only the API version stands between the selector and the item. */
export type Match = 'yes' | 'no' | 'other-version';

const requirement = /\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\(([^)]*)\))?\s*(?:,|$)/g;

/** Kubernetes' label selector syntax, which Kustomize uses for annotations too. */
function satisfies(labels: Mapping, selector: string | undefined): boolean {
  return [...(selector ?? '').matchAll(requirement)].every(([, negated, key = '', sign, value, word, list]) => {
    const actual = textAt(labels, key);
    if (sign) return (actual === value) === (sign !== '!=');
    if (word) return (list ?? '').split(',').some((each) => each.trim() === actual) === (word === 'in');
    return Object.hasOwn(labels, key) !== Boolean(negated);
  });
}

function matchType(item: Item, fits: (field: 'group' | 'version' | 'kind', actual: string) => boolean): Match {
  if (item.document.form === 'embedded' || !fits('kind', textAt(item.value, 'kind') ?? '')) return 'no';
  const [group, version] = splitApiVersion(textAt(item.value, 'apiVersion') ?? '');
  return !fits('group', group) ? 'no' : fits('version', version) ? 'yes' : 'other-version';
}

const namesOf = (item: Item): Name[] => [...item.formerNames, nameOf(item)];

/** A patch's `target` or a replacement's `select`. Each field is a regular expression, and an absent one takes all. */
export function matchTarget(item: Item, target: Value): Match {
  const fits = (field: string, actual: string) => {
    const wanted = mappingAt(target)[field];
    return !wanted || (typeof wanted === 'string' && matchesWhole(wanted, actual));
  };
  const type = matchType(item, fits);
  if (type === 'no') return type;
  const names = [item.formerNames[0] ?? nameOf(item), nameOf(item)];
  return names.some(({ name }) => fits('name', name ?? '')) &&
    names.some(({ namespace }) => fits('namespace', namespace ?? 'default')) &&
    satisfies(mappingAt(item.value.metadata, 'labels'), textAt(target, 'labelSelector')) &&
    satisfies(mappingAt(item.value.metadata, 'annotations'), textAt(target, 'annotationSelector'))
    ? type
    : 'no';
}

/** A patch without a target names its object itself, by any name that the object has had. */
export function matchIdentity(item: Item, patch: Mapping): Match {
  const [group, version] = splitApiVersion(textAt(patch, 'apiVersion') ?? '');
  const wanted = { group, version, kind: textAt(patch, 'kind') };
  const type = matchType(item, (field, actual) => wanted[field] === actual);
  if (type === 'no') return type;
  const { name, namespace = 'default' } = nameOf({ value: patch });
  return namesOf(item).some((had) => had.name === name && (had.namespace ?? 'default') === namespace) ? type : 'no';
}

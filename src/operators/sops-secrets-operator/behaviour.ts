import type { Behaviour, Conduct, Output } from '../../secrets/behaviour';
import { allKeys, commonSecretFields, isSwitchedOn, keysHeldAt } from '../../secrets/parts';
import { listAt, type Path, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';
import { isBlank } from '../../rules/fields';
import { templates } from './encryption';

const lists: Path[] = [templates, ['spec', 'secret_templates']];
const valueFields = ['data', 'stringData', 'binaryData'];

const standard: Conduct = {
  existing: 'refuses',
  invitedBy: { 'sopssecret/managed': 'replaces' },
  owned: true,
  recreates: true,
  deletedWithResource: true,
  deletedWhenRetargeted: '<0.0.8 || >=0.15.0',
};
const enforcing: Conduct = { ...standard, existing: 'replaces' };

function conductOf(_: Value, resource: Resource): Conduct {
  const enforces =
    valueAt(resource.value, 'spec', 'enforceOwnership') ??
    isSwitchedOn(resource.installation, '--default-enforce-ownership');
  return enforces === true ? enforcing : standard;
}

const outputOf = (each: Path): Output => ({
  each,
  name: ['name'],
  type: ['type'],
  metadata: [],
  keys: (template) => allKeys(...valueFields.map((field) => keysHeldAt(template, [field]))),
  conduct: conductOf,
});

/** From 0.3.0 every SopsSecret is read as v1alpha3, which has no `secret_templates` and takes `data` for base64. */
export function misreads(resource: Resource): boolean {
  if (!/^v1alpha[12]$/.test(resource.version) || resource.runs('>=0.3.0') === 'never') return false;
  const listed = listAt(resource.value, ...templates);
  return resource.version === 'v1alpha1' || !listed.length || listed.some((template) => !isBlank(template, 'data'));
}

export const behaviour: Behaviour = {
  // The usual rule of sops encrypts the whole list, names and labels too.
  secretFields: { SopsSecret: [...lists, ...commonSecretFields] },
  // A rule that names only `data` leaves `stringData` in the clear, and sops says nothing.
  clearFields: {
    SopsSecret: lists.flatMap((list) => valueFields.map((field) => ({ pattern: [...list, '*', field, '*'] }))),
  },
  misreads,
  writes: { SopsSecret: lists.map(outputOf) },
};

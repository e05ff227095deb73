import { type Path, type Value, valueAt } from '../../manifests/value';
import type { Resource } from '../../resource';
import type { Behaviour, Conduct, Output } from '../../rules/behaviour';
import { allKeys, commonSecretFields, isSwitchedOn, keysIn } from '../../rules/secrets/describe';

const lists: Path[] = [
  ['spec', 'secretTemplates'],
  ['spec', 'secret_templates'],
];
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
    valueAt(resource.value, 'spec', 'enforceOwnership') ?? isSwitchedOn(resource, '--default-enforce-ownership');
  return enforces === true ? enforcing : standard;
}

const outputOf = (each: Path): Output => ({
  each,
  name: ['name'],
  type: ['type'],
  metadata: [],
  keys: (template) => allKeys(...valueFields.map((field) => keysIn(valueAt(template, field)))),
  conduct: conductOf,
});

export const behaviour: Behaviour = {
  // The usual rule of sops encrypts the whole list, names and labels too.
  secretFields: { SopsSecret: [...lists, ...commonSecretFields] },
  writes: { SopsSecret: lists.map(outputOf) },
};

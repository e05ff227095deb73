import { type ParameterFault, fault, type ParameterField, firstText, repeats, requiring } from './field';
import type { CsiProvider } from './provider';

const typeByService: Readonly<Record<string, string>> = { secretsmanager: 'secretsmanager', ssm: 'ssmparameter' };

export function awsTypeOf(object: ParameterField): string | undefined {
  const written = object.text('objectType');
  return written === '' ? typeByService[arnOf(object)?.service ?? ''] : written;
}

function arnOf(object: ParameterField): { service: string; region: string } | undefined {
  const [, service, region = ''] = /^arn:[^:]*:([^:]+):([^:]*):/.exec(object.text('objectName') ?? '') ?? [];
  return service ? { service, region } : undefined;
}

export const aws: CsiProvider = {
  listedIn: 'objects',
  ignoresCase: true,
  keys: [
    'objectName',
    'objectAlias',
    'objectType',
    'objectVersion',
    'objectVersionLabel',
    'filePermission',
    'jmesPath',
    'failoverObject',
  ],
  versionKey: 'objectVersion',
  howToPin: 'Use `objectVersion` for a version id, or `objectVersionLabel` for a stage.',
  faults: (parameters, objects) => [
    ...objects.flatMap((object) => [
      ...nameFaults(object, parameters),
      ...optionFaults(object),
      ...failoverFaults(object, parameters),
    ]),
    ...repeats(objects.flatMap(withParts), 'objectAlias'),
    ...repeats(
      objects.filter((object) => object.text('objectAlias') === '' && object.text('objectVersionLabel') === ''),
      'objectName',
    ),
  ],
  filesOf(object, parameters) {
    const translation = parameters.text('pathTranslation');
    return withParts(object).map((each) => {
      const name = firstText(each, 'objectAlias', 'objectName');
      if (translation === undefined) return undefined;
      return translation.toLowerCase() === 'false'
        ? name?.replace(/^\/+/, '')
        : name?.split('/').join(translation || '_');
    });
  },
};

const withParts = (object: ParameterField): ParameterField[] => [object, ...object.at('jmesPath').items];

function nameFaults(object: ParameterField, parameters: ParameterField): ParameterFault[] {
  const [name, type, arn] = [object.text('objectName'), object.text('objectType'), arnOf(object)];
  const setType = 'Set `objectType` to `secretsmanager` or `ssmparameter`.';
  if (name === '') return requiring(object, 'an object with ', 'objectName');
  if (name && !arn && type === '')
    return [fault(object.at('objectName'), 'has an object with neither an ARN nor an `objectType`', setType)];
  if (type && !Object.values(typeByService).includes(type))
    return [fault(object.at('objectType'), 'has an unknown `objectType`', setType)];
  if (!arn) return [];
  if (type !== undefined && (!awsTypeOf(object) || awsTypeOf(object) !== typeByService[arn.service])) {
    return [fault(object.at('objectName'), 'has an ARN whose service does not fit the type of the object', setType)];
  }
  const region = parameters.text('region');
  if (!region || region === arn.region) return [];
  const advice = 'Use an ARN in that region, or change `region`.';
  return [fault(object.at('objectName'), `has an ARN outside its region, \`${region}\``, advice)];
}

function optionFaults(object: ParameterField): ParameterFault[] {
  const faults = object
    .at('jmesPath')
    .items.flatMap((part) => requiring(part, 'a `jmesPath` entry with ', 'path', 'objectAlias'));
  if (awsTypeOf(object) === 'ssmparameter' && object.text('objectVersion') && object.text('objectVersionLabel')) {
    const what = 'gives an SSM parameter both a version and a label';
    faults.push(fault(object.at('objectVersionLabel'), what, 'Keep one of the two.'));
  }
  for (const each of withParts(object)) {
    const permission = each.text('filePermission');
    if (!permission || /^[0-7]{4}$/.test(permission)) continue;
    const what = 'has a `filePermission` that is not four octal digits';
    faults.push(fault(each.at('filePermission'), what, 'Write it in quotes, such as `"0400"`.'));
  }
  return faults;
}

function failoverFaults(object: ParameterField, parameters: ParameterField): ParameterFault[] {
  const failover = object.at('failoverObject');
  if (!failover.text('objectName')) return [];
  const versions = [object, failover].map((each) => each.text('objectVersion'));
  const versionsDiffer = !versions.includes(undefined) && versions[0] !== versions[1];
  return [
    ...requiring(object, 'a `failoverObject` but ', 'objectAlias'),
    ...requiring(parameters, 'a `failoverObject` but ', 'failoverRegion'),
    ...(versionsDiffer
      ? [fault(failover, 'has a `failoverObject` with another `objectVersion`', 'Give both the same `objectVersion`.')]
      : []),
  ];
}

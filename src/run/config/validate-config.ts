import { Ajv, type ErrorObject } from 'ajv';
import validRange from 'semver/ranges/valid';
import { UsageError } from '../../util/errors';
import { rulesOf } from '../../findings/judge';
import { fieldName, type Path, type Value } from '../../manifests/value';
import { builtInOperators, operatorNamed } from '../../operators';
import { describedOperator } from '../../operators/custom';
import { didYouMean, listed } from '../../util/words';
import type { ConfigFile } from './config';
import { configSchema } from './schema';

type Refuse = (path: Path, message: string) => never;

export function validConfig(value: Value, refuse: Refuse): ConfigFile {
  const ajv = new Ajv({ meta: false, validateSchema: false, strict: false, verbose: true, allErrors: true });
  const validate = ajv.compile<ConfigFile>(configSchema);
  if (!validate(value)) {
    // A misspelt key also leaves the right one missing, and the spelling is the cause.
    const error = validate.errors?.find(({ keyword }) => keyword === 'additionalProperties') ?? validate.errors?.[0];
    const [path, message] = error ? explain(error) : [[], 'It is not valid.'];
    return refuse(path, message);
  }
  checkNames(value, refuse);
  return value;
}

function explain({ instancePath, keyword, params, parentSchema, message, data }: ErrorObject): [Path, string] {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~')));
  const name = fieldName(path) || 'The config';
  if (keyword === 'additionalProperties') {
    const [key, known] = [String(params.additionalProperty), Object.keys(parentSchema?.properties ?? {})];
    const choices = `Use ${listed(known, 'or', known.length)}.`;
    return [[...path, key], `${fieldName([...path, key])} is not a setting. ${didYouMean(key, known) ?? choices}`];
  }
  if (name === 'version') return [path, 'This release reads format version 1. Upgrade secrets-preflight.'];
  if (keyword === 'enum') return [path, `${name} must be ${listed(params.allowedValues as string[], 'or', 10)}.`];
  const quote = params.type === 'string' && typeof data === 'number' ? ' Put it in quotes.' : '';
  const demand = message
    ?.replace('be object', 'be a mapping')
    .replace('be array', 'be a list')
    .replace('be string', 'be a string');
  return [path, `${name} ${demand}.${quote}`];
}

/** Operator and rule ids are not in the schema, since the config can add operators of its own. */
function checkNames(config: ConfigFile, refuse: Refuse): void {
  const operators = [...builtInOperators];
  for (const [index, custom] of (config.customOperators ?? []).entries()) {
    if (operators.some(({ id }) => id === custom.id))
      refuse(['customOperators', index, 'id'], `The id ${custom.id} is taken. Choose another.`);
    operators.push(describedOperator(custom));
  }

  const scopes = [
    [[], config] as const,
    ...(config.environments ?? []).map((each, index) => [['environments', index], each] as const),
  ];
  for (const [scope, { operators: releases = {} }] of scopes) {
    for (const [id, release] of Object.entries(releases)) {
      const path = [...scope, 'operators', id];
      if (!validRange(release))
        refuse(path, `"${release}" is not a release of ${id}. Give its own version, such as 1.2.3.`);
      try {
        operatorNamed(id, operators);
      } catch (error) {
        if (error instanceof UsageError) refuse(path, error.message);
        throw error;
      }
    }
  }

  const rules = rulesOf(operators).map(({ id }) => id);
  for (const id of Object.keys(config.rules ?? {})) {
    if (!rules.includes(id))
      refuse(['rules', id], `"${id}" is not a rule. ${didYouMean(id, rules) ?? 'The explain command lists them.'}`);
  }
}

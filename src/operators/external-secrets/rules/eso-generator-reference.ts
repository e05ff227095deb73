import { shownKey } from '../../../manifests/field-names';
import { isMapping, type Path, textAt, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { settingFix } from '../../../rules/fields';
import type { Problem, Reporter, Rule } from '../../../rules/rule';
import { writersOf } from '../../../secrets/writer';
import { groupBy } from '../../../util/collections';
import { fetchedBy } from '../behaviour/fetched';
import { asList, innerPushSpec, isFetching, outlineOf, pathIn, releasesSince, siteIn, specOf } from '../spec';
import { templatingKinds } from '../templates';

const group = 'generators.external-secrets.io';
const generators = `${group}/v1alpha1`;

export const esoGeneratorReference: Rule = {
  id: 'eso-generator-reference',
  summary: 'A generatorRef is under data, names the wrong API version, or gives a key that another item overwrites',
  severity: 'error',
  effect: 'fails',
  kinds: templatingKinds,
  resource(resource, report) {
    if (!isFetching(resource)) {
      const spec = resource.kind === 'PushSecret' ? ['spec'] : innerPushSpec;
      judgeVersion(resource, [...spec, 'selector', 'generatorRef', 'apiVersion'], report);
    }
    if (!outlineOf(resource).hasSourceRef) return;
    const { data, dataFrom } = specOf(resource);
    asList(data).forEach((item, index) => {
      if (!isMapping(valueAt(item, 'sourceRef', 'generatorRef'))) return;
      report({
        site: siteIn(resource, ['data', index, 'sourceRef', 'generatorRef'], 'key'),
        message: `A generator is not implemented under \`data\`, though the schema allows it, so ${resource.title} fails to sync.`,
        advice: 'Move the `sourceRef` to an item of `dataFrom`, with a `rewrite` to name the key.',
      });
    });
    asList(dataFrom).forEach((_, index) => {
      judgeVersion(resource, pathIn(resource, 'dataFrom', index, 'sourceRef', 'generatorRef', 'apiVersion'), report);
    });
    for (const problem of overwrittenKeys(resource)) report(problem);
  },
};

function judgeVersion(resource: Resource, path: Path, report: Reporter): void {
  const apiVersion = textAt(resource.value, ...path);
  if (apiVersion === undefined || apiVersion === generators) return;
  report({
    site: resource.siteOf(path),
    message: `Generators are in \`${generators}\` in every release, so ${resource.title} does not find this one and fails to sync.`,
    advice: `Set \`apiVersion: ${generators}\`, or leave it out.`,
    // Earlier releases look a generator up by its group and kind alone.
    releases: apiVersion.startsWith(`${group}/`) ? releasesSince(resource, '0.11.0') : undefined,
    fix: settingFix(resource, path, generators, 'Names the API version that generators have.'),
  });
}

/** A store's value over a generated one may be meant as a preference, so only two generated values count. */
function overwrittenKeys(resource: Resource): Problem[] {
  const [writer] = writersOf(resource);
  if (!writer || resource.partial) return [];
  const { entries = [] } = fetchedBy(writer, specOf(resource), pathIn(resource));
  const generated = entries.filter(({ from }) => from[0]?.type === 'generator' && from[0].through?.kind !== 'Fake');
  return [...groupBy(generated, ({ name }) => name)].flatMap(([name, [, second]]): Problem | [] => {
    const origin = second?.from[0];
    if (name === undefined || !origin || expiries.test(name)) return [];
    return {
      site: resource.siteOf(writer.pathOf(origin.path), 'key'),
      message: `Two generated values of ${resource.title} get the key ${shownKey(name)}, so one of them is lost.`,
      advice: 'Give each its own key with a `rewrite`.',
      key: `overwritten/${name}`,
      severity: 'warning',
      effect: 'wrong',
    };
  });
}

/** Keys that come with a token, and that few people use. */
const expiries = /^(?:expir|timeLeft)/;

import { isMapping, textAt, valueAt } from '../../../manifests/value';
import { settingFix } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { asList, fetchingKinds, outlineOf, pathIn, siteIn, specOf } from '../spec';

const generators = 'generators.external-secrets.io/v1alpha1';

export const esoGeneratorReference: Rule = {
  id: 'eso-generator-reference',
  summary: 'A generatorRef stands under data, or names the wrong API version',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report) {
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
    asList(dataFrom).forEach((item, index) => {
      const apiVersion = textAt(item, 'sourceRef', 'generatorRef', 'apiVersion');
      if (apiVersion === undefined || apiVersion === generators) return;
      const path = pathIn(resource, 'dataFrom', index, 'sourceRef', 'generatorRef', 'apiVersion');
      report({
        site: resource.siteOf(path),
        message: `Generators are in \`${generators}\` in every release, so ${resource.title} does not find this one and fails to sync.`,
        advice: `Set \`apiVersion: ${generators}\`, or leave it out.`,
        fix: settingFix(resource, path, generators, 'Names the API version that generators have.'),
      });
    });
  },
};

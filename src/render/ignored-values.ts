import { valueIn } from '../deploy/installs/chart-values';
import { withValueAt } from '../manifests/rewrite';
import type { Field } from '../manifests/field';
import { startsWith, type Value } from '../manifests/value';
import type { HelmResult } from './helm';
import { type ChartSetting, settingsIn } from './pulled-output';

const namesSecret = /existing\w*secret|secret(?:name|keys?|(?:key)?ref)$|pullsecrets$|envfromsecrets?$/i;

/** `existingSecret`, `secretKeyRef.name`, `secretKeys.userPasswordKey` and the like. */
function refersToSecret({ path, text }: ChartSetting): boolean {
  const [last = '', parent = ''] = path.filter((step) => typeof step === 'string').reverse();
  // `secretKey` alone is more often a value than the name of a key.
  const isReference = namesSecret.test(last)
    ? !/^secretkey$/i.test(last)
    : namesSecret.test(parent) && /(?:name|key)$/i.test(last);
  return isReference && /^[\w.-]+$/.test(text);
}

const isSwitchedOff = ({ path }: ChartSetting, layers: readonly Field[]): boolean =>
  path.some((_, depth) => valueIn(layers, [...path.slice(0, depth), 'enabled'])?.flag === false);

/**
 * The references to Secrets in `layers` that the chart never prints. Each gets a mark of its own for one more run, since
 * a Secret is often named like the release, whose name is printed anyway.
 */
export async function ignoredSettings(
  layers: readonly Field[],
  render: (layers: readonly Value[]) => Promise<HelmResult>,
): Promise<ChartSetting[]> {
  const settings = settingsIn(layers).filter((setting) => refersToSecret(setting) && !isSwitchedOff(setting, layers));
  if (!settings.length) return [];
  // In front, since charts cut long names short.
  const markOf = (index: number) => `zq${index}qz`;
  const result = await render(
    layers.map((layer) =>
      settings.reduce(
        (value, { path, text, layer: own }, index) =>
          own === layer ? withValueAt(value, path, markOf(index) + text) : value,
        layer.value ?? null,
      ),
    ),
  );
  if ('failure' in result) return [];
  // A chart may put its whole configuration into a Secret.
  const decoded = result.output.replace(/[\w+/]{8,}={0,2}/g, (word) => Buffer.from(word, 'base64').toString('latin1'));
  const used = settings.filter((_, index) => [result.output, decoded].some((text) => text.includes(markOf(index))));
  // People name all of a chart's keys, also those of a part that they do not run.
  const isSpareKey = ({ path }: ChartSetting) =>
    /key$/i.test(`${path.at(-1)}`) &&
    used.some((each) => /key$/i.test(`${each.path.at(-1)}`) && startsWith(each.path, path.slice(0, -1)));
  return settings.filter((setting) => !used.includes(setting) && !isSpareKey(setting));
}

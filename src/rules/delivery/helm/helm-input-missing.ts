import { isChart } from '../../../manifests/helm/charts';
import { namedTemplatesOf } from '../../../manifests/helm/named-templates';
import type { ValueTrace } from '../../../manifests/helm/trace';
import { between } from '../../../manifests/masking/gaps';
import type { Snapshot } from '../../../secrets/snapshot';
import { nameOf, resolveIn } from '../../../tree/paths';
import { nearest } from '../../../util/words';
import { Presence } from '../../references/listings';
import type { Problem, Rule } from '../../rule';
import { type Traced, tracedIn } from './traced';

type Wanted = ValueTrace['wanted'][number];

export const helmInputMissing: Rule = {
  id: 'helm-input-missing',
  summary: 'A secret resource in a chart includes a template or reads a file that is not there',
  severity: 'error',
  effect: 'fails',
  tree(snapshot, report, change) {
    for (const traced of tracedIn(snapshot, change)) {
      const { object, trace, extent } = traced;
      for (const wanted of between(trace.wanted, ...extent)) {
        const problem = (wanted.kind === 'file' ? missingFile : missingTemplate)(wanted, traced, snapshot);
        const site = { file: object.document.file, offset: wanted.offset };
        if (problem) report({ ...problem, site, subject: object, key: wanted.name });
      }
    }
  },
};

function missingTemplate(
  { name, isSure }: Wanted,
  { chart, object }: Traced,
  { sources }: Snapshot,
): Omit<Problem, 'site'> | undefined {
  const { files, dependencies, isComplete } = namedTemplatesOf(chart, sources);
  // Each file of a chart is also a template, named by its path.
  if (files.has(name) || name.includes('/templates/')) return undefined;
  const [prefix = '', ...rest] = name.split('.');
  const own = [nameOf(chart), ...rest].join('.');
  // A template that was copied from the chart next door still has that chart's prefix.
  const isCopied =
    files.has(own) &&
    !dependencies.has(prefix) &&
    prefix !== 'common' &&
    isChart(sources, resolveIn(chart, `../${prefix}`) ?? '..');
  const near = isCopied ? own : nearest(name, files.keys());
  if (!isComplete && !isCopied && !(near && prefix === nameOf(chart) && !dependencies.has(prefix))) return undefined;
  return {
    severity: isComplete && isSure ? 'error' : 'warning',
    message: `${object.title} includes a template that the chart does not define, so Helm fails and installs nothing.`,
    advice: near ? `Did you mean \`${near}\`?` : 'Define it, or mend its name.',
  };
}

function missingFile(
  { name }: Wanted,
  { chart, object }: Traced,
  snapshot: Snapshot,
): Omit<Problem, 'site'> | undefined {
  const path = resolveIn(chart, name);
  const isOutOfReach = /^(?:\.\.\/|templates\/)/.test(name);
  const presence = new Presence(snapshot);
  if (!name || (!isOutOfReach && (!path || presence.hasFile(path) || presence.isOutOfSight(path)))) return undefined;
  if (path && object.applied !== 'always' && presence.isIgnoredByGit(path)) return undefined;
  const reason = isOutOfReach ? 'is outside the chart or among its templates' : 'is not in the chart';
  return {
    severity: 'warning',
    effect: 'wrong',
    message: `The file that ${object.title} reads ${reason}. Helm gives empty text for it, without an error.`,
    advice: "Put the file in the chart's folder, or mend its path.",
  };
}

import type { Effect } from '../rules/rule';
import { groupBy, unique } from '../util/collections';
import { count, listed } from '../util/words';
import { newFindings } from './groups';
import { hasStops } from './guide-wording';
import type { Report } from './report';

/** Worst first. */
const outcomes: Record<Effect, string> = {
  deleted: 'secrets are deleted',
  exposed: 'secret values are readable in Git',
  wrong: 'Secrets go wrong with no error anywhere',
  refused: 'manifests are refused on apply',
  fails: 'manifests apply, then fail',
  drift: 'the GitOps tool stays out of sync',
  advice: 'a policy is broken',
};

/** What the errors lead to, and the one next step. Undefined without errors, which alone are proven. */
export function gistOf(report: Report, hasPatch: boolean): { happens: string; todo: string } | undefined {
  const errors = newFindings(report).filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return undefined;
  const byEffect = groupBy(errors, ({ effect }): string => effect);
  const happens = Object.entries(outcomes).flatMap(([effect, outcome]) => {
    const files = unique(byEffect.get(effect)?.map(({ file }) => file) ?? []);
    return files.length > 0 ? `${outcome} (${count(files.length, 'file')})` : [];
  });
  const mended = hasPatch ? errors.filter(({ fix }) => fix === 'safe').length : 0;
  return { happens: `${listed(happens)}.`, todo: nextStep(report, mended, errors.length) };
}

function nextStep({ guides }: Report, mended: number, errors: number): string {
  if (guides.some(hasStops)) return 'do not merge this as it is. Upgrade in the stages below.';
  const patch = `apply the patch below${mended < errors ? `, which mends ${mended} of the ${errors} errors` : ''}`;
  const mend = mended > 0 ? patch : 'make the fix that each error gives';
  return guides.some(({ stages }) => stages.length > 1) ? `${mend}, and merge in the order shown.` : `${mend}.`;
}

import type { Applier } from '../../../deploy/gitops/applier';
import type { Field } from '../../../manifests/field';
import type { Manifest } from '../../../manifests/manifest';
import type { Sources } from '../../../manifests/sources';
import { cached } from '../../../util/collections';

const settings = new WeakMap<Sources, string>();

/** The lines of Argo CD's own settings that change how it compares, wherever in the repository they are written. */
export const comparisonSettingsIn = (sources: Sources): string =>
  cached(settings, sources, () => {
    const setting = /(?:controller\.diff\.server\.side|resource\.customizations\.ignoreDifferences\.).*/g;
    return sources.scanned.flatMap(({ text }) => text.match(setting) ?? []).join('\n');
  });

/** Whether an Application, or Argo CD as a whole, is told to overlook some differences in an object. */
export function ignoresDifferences({ spec }: Applier, { group, kind, name }: Manifest, sources: Sources): boolean {
  const fits = (field: Field, actual: string | undefined) =>
    [undefined, '*', actual ?? field.text].includes(field.text);
  return (
    spec.at('ignoreDifferences').items.some((entry) => fits(entry.at('kind'), kind) && fits(entry.at('name'), name)) ||
    comparisonSettingsIn(sources).includes(`ignoreDifferences.${group && `${group}_`}${kind}`)
  );
}

import { holds } from '../../../catalog/releases';
import type { Location } from '../../../deploy/environments/location';
import { syncOptions } from '../../../deploy/lifecycle';
import { fileOf } from '../../../manifests/document';
import { localPath } from '../../../manifests/kustomize/kustomization';
import { listAt, textAt, valueAt } from '../../../manifests/value';
import type { Pin } from '../../../releases/pin';
import type { Snapshot } from '../../../secrets/snapshot';
import { directoryOf } from '../../../tree/paths';
import { listed } from '../../../util/words';
import type { Rule } from '../../rule';

/** The sync options under which Argo CD writes no `last-applied-configuration`. */
const roomy = /(?:ServerSideApply|Replace)=true/;

export const crdsTooLarge: Rule = {
  id: 'crds-too-large',
  summary: "An operator's CRDs are too large for Argo CD's client-side apply",
  severity: 'warning',
  effect: 'refused',
  tree(snapshot, report) {
    for (const { pin, location, confinedTo } of snapshot.pinned.located) {
      const { operator, crds, site } = pin;
      const large = operator.distribution?.largeCrds;
      if (!large || !site || !crds?.installed || confinedTo || location.leftOut) continue;
      const { tool, serverSideApply, syncOptions: options = [] } = crds.gitops;
      if (tool !== 'argocd' || serverSideApply !== false || roomy.test(options.join())) continue;
      if (holds(crds.releases.slice(-1), large.releases) !== 'always' || !crds.releases.length) continue;
      const settings = crdSettingsOf(pin, location, snapshot);
      const refused = large.names.filter((name) => !settings.some((text) => spares(text, name, large.names)));
      if (!refused.length) continue;
      report({
        site,
        key: operator.id,
        formerRule: 'behaviour-change',
        message: `In ${operator.title} ${crds.releases.at(-1)} the CRDs ${listed(refused.map((name) => `\`${name}\``))} are too large for a client-side apply, so the API server refuses them and the sync stalls.`,
        advice: `Add the sync option \`ServerSideApply=true\` to the Application, or to those CRDs as \`${syncOptions}\`.`,
        related: crds.gitops.sites?.application && [
          { site: crds.gitops.sites.application, message: 'This applies them.' },
        ],
      });
    }
  },
};

/** A setting that names none of the CRDs is for them all. */
const spares = (text: string, name: string, names: readonly string[]): boolean => {
  const isNamed = (each: string) => text.split(/[^\w.-]+/).includes(each);
  return roomy.test(text) && (isNamed(name) || !names.some(isNamed));
};

/** The text of each chart value, patch and common annotation that may reach the CRDs. They are in no build of ours. */
function crdSettingsOf({ operator, values, site }: Pin, location: Location, { overlays, sources }: Snapshot): string[] {
  const annotations = operator.distribution?.chart?.crds?.annotations;
  const own = site ? directoryOf(fileOf(site).path) : location.directory;
  const directories = new Set([own, location.directory, ...overlays.including(own)]);
  for (const directory of directories)
    for (const component of overlays.kustomizations.get(directory)?.components ?? []) directories.add(component);
  const built = [...directories].flatMap((directory) => {
    const { fields } = overlays.kustomizations.get(directory) ?? {};
    const patches = ['patches', 'patchesStrategicMerge', 'patchesJson6902', 'transformers'].flatMap((list) =>
      listAt(fields, list),
    );
    const texts = patches.map((entry) => {
      const file = sources.file(localPath(directory, valueAt(entry, 'path') ?? entry) ?? '');
      return `${JSON.stringify(entry).replaceAll('\\n', ' ')} ${file?.text ?? ''}`;
    });
    const common = textAt(fields, 'commonAnnotations', syncOptions) ?? '';
    return [common, ...texts.filter((text) => /CustomResourceDefinition|AnnotationsTransformer/.test(text))];
  });
  const byApplication = location.route[0]?.source?.at('kustomize').value;
  return [
    ...built,
    JSON.stringify(byApplication ?? ''),
    (annotations && textAt(values, ...annotations, syncOptions)) ?? '',
  ];
}

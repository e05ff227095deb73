import { catalogOf } from '../../catalog/catalog';
import { cached } from '../../util/collections';
import { isPlainName } from '../../manifests/field-names';
import type { Manifest } from '../../manifests/manifest';
import { typeNamesIn } from '../../manifests/type-names';
import { lacks } from '../../manifests/value';
import type { Operator } from '../../catalog/operator';
import { crdKind, definitionOf, servedVersions, versionNamed } from '../../schema/crd';
import type { SecretKind } from '../../catalog/secret-kinds';
import type { Snapshot } from '../../secrets/snapshot';
import { listed } from '../../util/words';
import type { Problem, Rule } from '../rule';

const shown = (name: string): string => (isPlainName(name) ? `\`${name}\`` : 'of that name');

const refusal = ({ kind, apiVersion }: Manifest): string =>
  `kubectl refuses this object: there is no kind ${shown(kind)} in the API version ${shown(apiVersion)}.`;

function wrongType(manifest: Manifest, field: string, value: string, isCertain: boolean): Problem {
  const site = manifest.siteOf([field]);
  const description = `Set \`${field}\` to \`${value}\`.${isCertain ? '' : ' Check that this is what was meant.'}`;
  return {
    site,
    subject: manifest,
    message: `${refusal(manifest)} Did you mean \`${value}\`?`,
    fix: { safety: isCertain ? 'safe' : 'review', description, edits: [{ op: 'set', site, value }] },
  };
}

function nearMiss(manifest: Manifest, meant: readonly [SecretKind, ...SecretKind[]]): Problem {
  const [{ operator, group, kind }] = meant;
  if (group === manifest.group)
    return wrongType(manifest, 'kind', kind, kind.toLowerCase() === manifest.kind.toLowerCase());
  const [nativeVersion] = servedVersions(operator.native?.definition);
  if (meant.length === 1 && kind === manifest.kind && (nativeVersion || manifest.group.includes('.'))) {
    return wrongType(manifest, 'apiVersion', nativeVersion ?? `${group}/${manifest.version}`, false);
  }
  const groups = listed(
    meant.map((each) => `\`${each.group}\``),
    'or',
  );
  return {
    site: manifest.siteOf(['apiVersion']),
    subject: manifest,
    message: `${refusal(manifest)} \`${kind}\` is in the group ${groups}.`,
    advice: 'Write `apiVersion` as the group, a `/` and a version.',
  };
}

/** A release that is newer than the catalog may have kinds that it lacks. */
function isFullyRecorded(manifest: Manifest, operator: Operator, { targets, pinned }: Snapshot): boolean {
  const { releases: recorded } = catalogOf(operator.id);
  return targets.of(manifest).every((target) => {
    const { known, releases } = pinned.installationAt(operator, target);
    return known && releases.every((release) => recorded.includes(release));
  });
}

/** The user has a CRD that may be this kind's. */
function hasCrd({ kind, group }: Manifest, { sources, settings }: Snapshot): boolean {
  return [...sources.filesNaming((name) => name === crdKind), ...settings.crdFiles].some(
    (file) =>
      typeNamesIn(file).includes(kind) &&
      sources.read(file).documents.some(({ value }) => {
        const definition = definitionOf(value);
        return definition?.kind === kind && definition.group === group;
      }),
  );
}

export const unknownKind: Rule = {
  id: 'unknown-kind',
  summary: 'A kind or API group is nearly that of a secret resource',
  severity: 'error',
  effect: 'refused',
  resource(resource, report) {
    const definition = resource.operator.native?.definition;
    if (!definition || versionNamed(definition, resource.version)) return;
    report(wrongType(resource, 'apiVersion', servedVersions(definition).join(), false));
  },
  tree(snapshot, report) {
    const { kinds, others, settings } = snapshot;
    const byType = new Map<string, { meant: SecretKind[]; owner?: Operator }>();
    for (const manifest of others) {
      const { apiVersion, kind, group, document, value } = manifest;
      if (!apiVersion || !kind || document.form === 'embedded') continue;
      // A reference has no metadata.
      if (!settings.rendered && lacks(value, 'metadata')) continue;
      const { meant, owner } = cached(byType, `${apiVersion} ${kind}`, () => {
        const found = { meant: kinds.meantBy(manifest, settings.rendered), owner: kinds.ownerOf(group) };
        return (found.meant.length || found.owner) && hasCrd(manifest, snapshot) ? { meant: [] } : found;
      });
      const [first, ...rest] = meant;
      if (first) report(nearMiss(manifest, [first, ...rest]));
      else if (owner) {
        const isProven = isFullyRecorded(manifest, owner, snapshot);
        report({
          site: manifest.siteOf(['kind']),
          subject: manifest,
          message: isProven
            ? refusal(manifest)
            : `No recorded release of ${owner.title} has a kind ${shown(kind)}, so kubectl refuses this object unless a newer one is installed.`,
          severity: isProven ? 'error' : 'warning',
        });
      }
    }
  },
};

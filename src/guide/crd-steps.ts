import { catalogOf } from '../catalog/catalog';
import { compareReleases, type Release } from '../catalog/releases';
import { groupBy } from '../util/collections';
import { listAt, textAt } from '../manifests/value';
import type { Operator } from '../catalog/operator';
import { servedVersions, storageVersion, versionNamed } from '../schema/crd';
import type { KindDefinition } from '../schema/definition';
import { listed } from '../util/words';
import { crdRemovalStep } from './commands';
import type { Step } from './guide';
import { isDowngrade } from '../rules/upgrades/moves';
import type { Move } from '../rules/upgrades/notes';

export const crdNameOf = ({ plural, group }: KindDefinition): string => `${plural}.${group}`;

export function definitionsAt({ id, kinds }: Operator, release: Release): KindDefinition[] {
  return Object.entries(kinds).flatMap(([group, names]) =>
    names.flatMap((kind) => catalogOf(id).definitionAt(group, kind, release) ?? []),
  );
}

/** A version that the cluster may have stored objects in, and that the next CRD no longer lists. */
interface Stranded {
  readonly crd: string;
  readonly version: string;
  /** The newest version on both sides, if there is one. */
  readonly keep: string | undefined;
  /** `keep` is not the storage version yet. */
  readonly switches: boolean;
  /** The last release to store it, when only a cluster that ran one so old is affected. */
  readonly lastStoredBy: Release | undefined;
}

export function strandedBy({ operator, from, to, snapshot }: Move): Stranded[] {
  const catalog = catalogOf(operator.id);
  const live = snapshot.settings.cluster?.crds;
  return definitionsAt(operator, from).flatMap((before) => {
    const at = (release: Release) => catalog.definitionAt(before.group, before.kind, release);
    const [after, crd] = [at(to), crdNameOf(before)];
    const installed = live?.find((each) => textAt(each, 'metadata', 'name') === crd);
    return before.versions.flatMap(({ name: version }) => {
      if (!after || versionNamed(after, version)) return [];
      const last = catalog.releases.findLast(
        (each) => compareReleases(each, from) <= 0 && storageVersion(at(each))?.name === version,
      );
      if (installed ? !listAt(installed, 'status', 'storedVersions').includes(version) : !last) return [];
      const keep = servedVersions(before).findLast((name) => versionNamed(after, name));
      const isCurrent = storageVersion(before)?.name === version;
      return {
        crd,
        version,
        keep,
        switches: storageVersion(before)?.name !== keep,
        lastStoredBy: installed || isCurrent ? undefined : last,
      };
    });
  });
}

// The patch is made from the live CRD, since it addresses versions by their place in the list.
const storeAs = (version: string): string[] => [
  `  flags=$(kubectl get crd "$crd" --output 'go-template=[{{range $i, $v := .spec.versions}}{{if $i}},{{end}}{"op":"replace","path":"/spec/versions/{{$i}}/storage","value":{{eq $v.name "${version}"}} }{{end}}]') &&`,
  '  kubectl patch crd "$crd" --type json --patch "$flags" && sleep 5 &&',
];

/** Rewrites every object in the version that stays, and only then tells the API server that the other is gone. */
export function storageSteps(move: Move, start: Release): Step[] {
  const stranded = strandedBy(move).map((each) =>
    each.lastStoredBy && compareReleases(start, each.lastStoredBy) <= 0 ? { ...each, lastStoredBy: undefined } : each,
  );
  // One pass over a CRD drops every other version, so a certain one makes a possible one needless.
  const certain = new Set(stranded.flatMap(({ crd, lastStoredBy }) => (lastStoredBy ? [] : crd)));
  const needed = stranded.filter(({ crd, lastStoredBy }) => !lastStoredBy || !certain.has(crd));
  const alike = groupBy(needed, (each) => JSON.stringify({ ...each, crd: undefined }));
  return [...alike.values()].flatMap((group): Step | Step[] => {
    const [{ version, keep, switches, lastStoredBy }] = group;
    const crds = group.map(({ crd }) => crd);
    const refusal = `CRDs of ${move.to} are refused while \`status.storedVersions\` lists \`${version}\``;
    if (!keep) {
      return crds.map((crd) => {
        const definition = definitionsAt(move.operator, move.from).find((each) => crdNameOf(each) === crd);
        const { text, commands } = crdRemovalStep(
          move.operator,
          crd,
          move.resources.filter(({ kind }) => kind === definition?.kind),
        );
        return {
          text: `No API version is on both sides, and the ${refusal}. ${text} The new objects do not own those Secrets: have the operator adopt each, or delete it once to have it made again.`,
          commands,
        };
      });
    }
    return {
      text:
        `${lastStoredBy ? `If this cluster ever ran ${lastStoredBy} or older, the` : 'The'} ${refusal}. ` +
        `Rewrite every object as \`${keep}\`, then drop \`${version}\` from that list. In the other order, the kind can no longer be listed.` +
        (isDowngrade(move) ? ' Pause the GitOps tool first, so that it does not put the CRDs back.' : ''),
      commands: [
        `for crd in ${crds.join(' ')}; do`,
        ...(switches ? storeAs(keep) : []),
        `  objects=$(kubectl get "$crd" --all-namespaces --output 'jsonpath={range .items[*]}{.metadata.name} --namespace={.metadata.namespace}{"\\n"}{end}') &&`,
        // An empty patch stores the object anew and changes nothing that an operator watches.
        `  printf '%s' "$objects" | xargs -r -L 1 kubectl patch "$crd" --type merge --patch '{}' &&`,
        `  kubectl patch crd "$crd" --subresource status --type merge --patch '{"status":{"storedVersions":["${keep}"]}}'`,
        'done',
      ],
    };
  });
}

/** Says so when the chart will not bring the new CRDs along. */
export function crdUpdateSteps({ operator, from, to, pins }: Move): Step[] {
  const before = new Set(definitionsAt(operator, from));
  const changed = definitionsAt(operator, to).filter((definition) => !before.has(definition));
  if (!changed.length || !pins.some(({ crds }) => crds?.installed === false)) return [];
  const kinds = listed(changed.map(({ kind }) => kind));
  return [
    { text: `The chart does not install the CRDs here, and those of ${kinds} change. Apply the CRDs of ${to} first.` },
  ];
}

import type { Release } from '../catalog/releases';
import { sourcesFor, type WithConversions } from '../conversions/conversion';
import { isEncrypted } from '../conversions/encrypted';
import type { HandOverRequest } from '../conversions/rewrite';
import { type Analysis, analyse } from '../findings/analysis';
import { UsageError } from '../util/errors';
import { listed, shellWord } from '../util/words';
import type { Brief } from './attempt';
import { Fixer } from './fixer';
import { bumpsTo } from './pins';

export interface FixRequest extends Omit<HandOverRequest, 'decrypted'> {
  /** By operator id: convert to the newest API version that this release serves. */
  readonly to?: Readonly<Record<string, Release>>;
  /** Move the pins to the releases of `to` as well. */
  readonly bump?: boolean;
  readonly review?: boolean;
  /** Fix only what the change brought, as the patch on a pull request does. */
  readonly onlyNew?: boolean;
  /** Convert files that SOPS has encrypted, by running `sops`. */
  readonly decrypt?: boolean;
}

/** Makes the fixes that were asked for, in memory. */
export async function runFixer(analysis: Analysis, request: FixRequest) {
  const { to = {}, review = false, onlyNew = false, decrypt, from, into, storesOnly } = request;
  checkRequest(request, analysis.workspace.settings.operators);
  const start = Object.keys(to).length ? await asIfUpgraded(analysis, to) : analysis;
  const { show } = analysis.workspace;
  const sops = decrypt ? await import('./sops/reencrypt') : undefined;
  const throughSops = sops?.reencryptor(start.head);
  const reencrypt: Brief['reencrypt'] = (migration) => {
    const file = migration.subjects.find(({ document }) => isEncrypted(document.file))?.file;
    if (file === undefined) return migration;
    const releases = Object.entries(to).map(([id, release]) => ` --to ${id}=${release}`);
    const command = `secrets-preflight fix --decrypt --write${releases.join('')} ${shellWord(show(file))}`;
    return throughSops?.(migration) ?? `It is encrypted with SOPS, so it is not edited as text: run \`${command}\`.`;
  };
  const fixer = new Fixer({
    start,
    alsoKnown: start === analysis ? [] : analysis.judged,
    review,
    onlyNew,
    reencrypt,
    bumps: request.bump ? bumpsTo(to, analysis) : undefined,
    handOver: { from, into, storesOnly, decrypted: sops?.decryptor() },
  });
  return { fixer, start, outcome: await fixer.run() };
}

function checkRequest(
  { to = {}, from, into, storesOnly, bump }: FixRequest,
  operators: readonly WithConversions[],
): void {
  const targets = Object.keys(to);
  if (!targets.length && (from !== undefined || into !== undefined || storesOnly || bump))
    throw new UsageError('--from, --into, --stores-only and --bump need a release to go to: add --to ID=RELEASE.');
  if (into !== undefined && !/^[a-z\d](?:[a-z\d.-]*[a-z\d])?$/.test(into))
    throw new UsageError('--into takes the name of a cluster-wide store, in lower case.');
  const sources = targets.flatMap((id) => sourcesFor(id, operators));
  if (from !== undefined && ![...sources, ...targets].includes(from))
    throw new UsageError(`Nothing converts from "${from}". Give --from ${listed([...sources, ...targets], 'or', 20)}.`);
}

/** The tree as it would be judged in the change that moves its pins, so rules on what a bump does have their say. */
function asIfUpgraded({ workspace }: Analysis, to: Readonly<Record<string, Release>>): Promise<Analysis> {
  const { tree, settings } = workspace;
  return analyse({
    ...workspace,
    settings: { ...settings, releases: { ...settings.releases, ...to }, upgrading: new Set(Object.keys(to)) },
    base: workspace.base ?? { commit: '', tree, settings },
  });
}

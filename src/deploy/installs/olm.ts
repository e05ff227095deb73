import type { Repository } from '../repository';
import type { Program, Programs } from './programs';
import type { Use } from './use';

/** OLM Subscriptions. Only `startingCSV` names a version, and OLM moves on from it unless upgrades need approval. */
export function subscriptions<P extends Program>(repository: Repository, programs: Programs<P>): Use<P>[] {
  return repository.manifests(['Subscription'], programs.namesPackage).flatMap(({ manifest, field, location }) => {
    const spec = field.at('spec');
    const name = spec.at('name').text ?? '';
    const program = manifest.group === 'operators.coreos.com' && programs.byPackage(name);
    if (!program) return [];
    const start = spec.at('startingCSV');
    const first = program.distribution.olmPackages?.includes(name) && /\.v?(\d+\.\d+\.\d+)/.exec(start.text ?? '')?.[1];
    const isHeld = spec.at('installPlanApproval').text === 'Manual';
    const version = first ? start.as(isHeld ? first : `>=${first}`) : spec.at('name').as(undefined);
    return [{ way: 'OLM Subscription', program, location, version, numbers: 'release', crds: 'included' }];
  });
}

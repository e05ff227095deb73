import type { Break } from '../../secrets/breaks';
import { ownName } from '../../secrets/parts';
import type { Removal } from '../../secrets/plan';
import { writersOf } from '../../secrets/writer';
import type { Problem, Severity } from '../rule';

/** What the change does to the resource behind a node, as a clause. */
export const actionOf = ({ resource, successor }: Removal): string =>
  successor ? `${successor.title} no longer writes it` : `${resource.title} is removed`;

/** The parts that all findings on a broken reference share. */
export function problemAt({ reader, entry, node, loses, heir }: Break): Omit<Problem, 'message'> {
  const { from, path, key } = reader;
  const changed = entry.after?.objects[0] ?? entry.removal?.successor;
  const origin = changed
    ? { site: writersOf(changed)[0]?.nameSite ?? changed.siteOf(ownName), message: `${changed.title} is changed here.` }
    : { site: node.site, message: `${node.objects[0].title} was here before the change.` };
  return {
    subject: from,
    site: from.siteOf(path),
    key: `${node.title}\0${loses === 'key' ? key : loses === 'variables' ? loses : ''}`,
    related: heir ? [origin, { site: heir.site, message: 'This may provide it from now on.' }] : [origin],
  };
}

/** "Deployment web still uses it", with the doubt if there is one. */
export function usageOf({ reader: { from }, isProven, heir }: Break): string {
  const usage = from.kind
    ? `${from.title} ${isProven ? 'still uses' : 'appears to use'} it`
    : 'these values still name it';
  return heir ? `${usage}, unless ${heir.title} provides it from now on` : usage;
}

/** An error needs proof. A loss that something unseen may make up for is only worth a note. */
export function severityOfBreak({ isProven, heir }: Break, breaksNow: boolean): Severity {
  if (heir) return 'notice';
  return isProven && breaksNow ? 'error' : 'warning';
}

import { ownName } from '../../../secrets/parts';
import { secretsWrittenBy } from '../../../secrets/writer';
import type { Problem } from '../../rule';
import type { Break } from './breaks';
import type { Loss } from './losses';

export const titleOf = ({ secret, before }: Loss): string => secret?.title ?? before.title;

/** What the change does to the resource behind a loss, as a clause. */
export const actionOf = ({ before, after }: Loss): string =>
  after ? `${after.title} no longer writes it` : `${before.title} is removed`;

/** The parts that all findings on a broken reference share. */
export function problemAt({ consumer, reference, loss, key }: Break): Omit<Problem, 'message'> {
  const { before, after, secret } = loss;
  const related = after
    ? {
        site: secretsWrittenBy(after)[0]?.nameSite ?? after.siteOf(ownName),
        message: `${after.title} is changed here.`,
      }
    : { site: secret?.nameSite ?? before.siteOf(ownName), message: `${before.title} was here before the change.` };
  return {
    subject: consumer,
    site: consumer.siteOf(reference.path),
    key: `${titleOf(loss)}\0${key ?? ''}`,
    related: [related],
  };
}

/** "Deployment web still uses it", with the doubt if there is one. */
export function usageOf({ consumer, reference, isProven }: Break): string {
  if (!consumer.kind) return 'these values still name it';
  return `${consumer.title} ${reference.guessed || !isProven ? 'appears to use' : 'still uses'} it`;
}

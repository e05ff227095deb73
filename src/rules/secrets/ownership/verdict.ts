import type { Writer } from '../../../secrets/writer';
import type { Problem } from '../../rule';
import type { Exposure } from './tracking';

/** What a deployment tool does to a Secret that carries its tracking key. */
export interface OwnershipVerdict extends Required<Pick<Problem, 'severity' | 'effect'>> {
  readonly exposure: Exposure;
  /** The tracking key, as messages name it. */
  readonly marker: string;
  /** Whole sentences. */
  readonly outcome: string;
  /** The Secret's own manifest, when it has one. */
  readonly inGit?: Writer;
}

/** What follows a deletion, given when it is repeated. */
export function deletion(secret: Writer, tool: string, repeats: string): string {
  const recreates = secret.certainly(secret.conduct.recreates);
  if (recreates === 'always') return `${tool} deletes it ${repeats}.`;
  return recreates === 'never'
    ? `${tool} deletes it, and it is lost for good, with any keys that others wrote: the operator does not create it again.`
    : `${tool} deletes it ${repeats}, and it is lost for good on releases that do not create it again.`;
}

import type { Behaviour } from '../secrets/behaviour';
import type { Upstream } from './upstream';
import type { Distribution } from './distribution';
import type { Conversion } from '../conversions/conversion';
import type { UpgradeNotes } from '../rules/upgrades/notes';
import type { Rule } from '../rules/rule';
import type { VersionPins } from '../rules/versions/version-pins';
import type { NativeKind } from '../schema/native-kind';

/** All that is known of one operator. Shared code gets these as data and names none of them. */
export interface Operator {
  readonly id: string;
  /** As messages name it. */
  readonly title: string;
  /** Its secret kinds, by API group. */
  readonly kinds: Readonly<Record<string, readonly string[]>>;
  /** Its groups hold other kinds too, so a kind that is not listed is no mistake. */
  readonly sharesGroups?: boolean;
  /** Its objects reach the cluster still encrypted with SOPS. */
  readonly appliedEncrypted?: boolean;
  /** Absent for core Secrets and for operators from the config, which have no catalog. */
  readonly upstream?: Upstream;
  /** Its kind is built into Kubernetes, and this takes the place of a CRD. */
  readonly native?: NativeKind;
  readonly distribution?: Distribution;
  readonly behaviour: Behaviour;
  readonly rules: readonly Rule[];
  readonly versionPins?: VersionPins;
  readonly conversions?: readonly Conversion[];
  readonly upgrade?: UpgradeNotes;
}

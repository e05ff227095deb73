import type { WithConversions } from '../conversions/conversion';
import type { WithUpgradeNotes } from '../guide/notes';
import type { Rule, WithRules } from '../rules/rule';
import type { WithVersionPins } from '../rules/versions/version-pins';
import type { WithBehaviour } from '../secrets/behaviour';
import type { WithIncidentalKinds } from '../secrets/incidental';
import type { WithFetches } from '../stores/fetch';

/** All that is known of one operator. Shared code gets these as data and names none of them. */
export interface DescribedOperator
  extends WithBehaviour,
    WithIncidentalKinds,
    WithFetches,
    WithRules,
    WithVersionPins,
    WithConversions,
    WithUpgradeNotes {
  readonly rules: readonly Rule[];
}

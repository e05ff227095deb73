import type { Pin } from '../../../releases/pin';
import { lacks, valueAt } from '../../../manifests/value';
import { groundsOf } from '../../../rules/crds/served';
import { isFilled } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';

const setting = ['syncSecret', 'enabled'];

export const csiSyncDisabled: Rule = {
  id: 'csi-sync-disabled',
  summary: 'A SecretProviderClass asks for Secrets, but the chart of the driver does not allow it to write any',
  severity: 'error',
  effect: 'fails',
  resource(resource, report) {
    if (!isFilled(resource.value, 'spec', 'secretObjects')) return;
    const charts = resource.installation.pins.filter(({ values }) => values !== undefined);
    const isTurnedOff = charts.every(({ values }) => valueAt(values, ...setting) === false);
    const isLeftOff = ({ values }: Pin) => lacks(values, ...setting) || valueAt(values, ...setting) === false;
    if (!charts.length || !charts.every(isLeftOff)) return;
    report({
      site: resource.siteOf(['spec', 'secretObjects'], 'key'),
      message: `The chart of the driver ${isTurnedOff ? 'turns' : 'leaves'} \`syncSecret.enabled\` off, so the Secrets of ${resource.title} are never created.`,
      advice: 'Set `syncSecret.enabled: true` in the values of the chart.',
      releases: isTurnedOff ? undefined : '>=0.0.23',
      // The setting only grants a role, which may be granted elsewhere.
      severity: isTurnedOff ? 'error' : 'warning',
      related: groundsOf(resource, []),
    });
  },
};

import { externalSecret } from '../support/manifests';
import { clusterWide } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const every = (refreshInterval) => externalSecret({ spec: { refreshInterval } });

ruleCases('eso-refresh-interval', 'external-secrets', [
  ['days', 'error fails', every('2d'), { says: '48h' }],
  ['no unit', 'error fails', every('60')],
  ['in a ClusterExternalSecret', 'error fails', clusterWide(every('1d'))],
  ['hours and minutes', 'none', every('1h30m')],
  ['zero', 'none', every('0')],
  ['a variable', 'none', every('${INTERVAL}')],
]);

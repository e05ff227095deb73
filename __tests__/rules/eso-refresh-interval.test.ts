import { externalSecret } from '../support/manifests';
import { clusterWide, providers, store } from '../support/operator-manifests';
import { ruleCases } from '../support/rule-cases';

const every = (refreshInterval) => externalSecret({ spec: { refreshInterval } });

const windowed = (schedule, duration) =>
  externalSecret({ spec: { syncWindows: { kind: 'allow', windows: [{ schedule, duration }] } } });

ruleCases('eso-refresh-interval', 'external-secrets', [
  ['days', 'error fails', every('2d'), { says: '48h' }],
  ['no unit', 'error fails', every('60')],
  ['in a ClusterExternalSecret', 'error fails', clusterWide(every('1d'))],
  ['hours and minutes', 'none', every('1h30m')],
  ['zero', 'none', every('0')],
  ['a variable', 'none', every('${INTERVAL}')],
  ['longer than Go can count', 'error fails', externalSecret({ spec: { refreshInterval: '9999999h' } })],
  [
    'a store with a quoted number',
    'error fails',
    store(providers.aws, { spec: { refreshInterval: '300' } }),
    { release: '2.9.0' },
  ],
  ['a window in days', 'error fails', windowed('0 1 * * *', '1d'), { release: '2.9.0' }],
  ['a window at minute 61', 'warning wrong', windowed('61 1 * * *', '1h'), { release: '2.9.0' }],
  ['a window', 'none', windowed('*/5 1-3 * jan mon-fri', '1h'), { release: '2.9.0' }],
]);

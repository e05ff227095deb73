import { type Path, valueAt } from '../../../manifests/value';
import { badDuration } from '../../../rules/durations';
import type { Rule } from '../../../rules/rule';
import { isDuration } from '../../../util/go/duration';
import { innerPushSpec, innerSpec } from '../spec';

const intervals: Readonly<Record<string, readonly Path[]>> = {
  ExternalSecret: [['spec', 'refreshInterval']],
  PushSecret: [['spec', 'refreshInterval']],
  ClusterExternalSecret: [
    ['spec', 'refreshTime'],
    [...innerSpec, 'refreshInterval'],
  ],
  ClusterPushSecret: [
    ['spec', 'refreshTime'],
    [...innerPushSpec, 'refreshInterval'],
  ],
};

export const esoRefreshInterval: Rule = {
  id: 'eso-refresh-interval',
  summary: 'A refresh interval is not a Go duration',
  severity: 'error',
  effect: 'fails',
  kinds: Object.keys(intervals),
  resource(resource, report, snapshot) {
    for (const path of intervals[resource.kind] ?? []) {
      const text = valueAt(resource.value, ...path);
      if (typeof text !== 'string' || isDuration(text) || snapshot.validator.isInvalidAt(resource, ...path)) continue;
      report(badDuration(resource, path, text, 'the operator cannot read the object and nothing syncs'));
    }
  },
};

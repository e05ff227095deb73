import { type Path, textAt, valueAt } from '../../../manifests/value';
import { badDuration } from '../../../rules/durations';
import type { Rule } from '../../../rules/rule';
import { isCron } from '../../../util/go/cron';
import { isDuration } from '../../../util/go/duration';
import { asList, asMapping, innerPushSpec, innerSpec, pathIn, specOf } from '../spec';

const intervals: Readonly<Record<string, readonly Path[]>> = {
  ExternalSecret: [['spec', 'refreshInterval']],
  PushSecret: [['spec', 'refreshInterval']],
  SecretStore: [['spec', 'refreshInterval']],
  ClusterSecretStore: [['spec', 'refreshInterval']],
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
  summary: 'A refresh interval or sync window is not a Go duration, or not a schedule',
  severity: 'error',
  effect: 'fails',
  kinds: Object.keys(intervals),
  resource(resource, report, snapshot) {
    const judge = (path: Path) => {
      const text = valueAt(resource.value, ...path);
      if (typeof text !== 'string' || isDuration(text) || snapshot.validator.isInvalidAt(resource, ...path)) return;
      report(badDuration(resource, path, text, 'the operator cannot read the object and nothing syncs'));
    };
    intervals[resource.kind]?.forEach(judge);
    asList(asMapping(specOf(resource).syncWindows).windows).forEach((window, index) => {
      const path = pathIn(resource, 'syncWindows', 'windows', index);
      judge([...path, 'duration']);
      const schedule = textAt(window, 'schedule');
      if (
        !schedule ||
        schedule.startsWith('@') ||
        isCron(schedule) ||
        snapshot.validator.isInvalidAt(resource, ...path)
      )
        return;
      report({
        site: resource.siteOf([...path, 'schedule']),
        message: `This is not a cron schedule, so the operator ignores the sync window of ${resource.title} without an error.`,
        advice: 'Write five fields: minute, hour, day of the month, month and day of the week.',
        severity: 'warning',
        effect: 'wrong',
      });
    });
  },
};

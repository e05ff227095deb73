import { spanOf } from '../../catalog/releases';
import { groupBy, unique } from '../../util/collections';
import { listed } from '../../util/words';
import type { Rule } from '../rule';

export const releaseDisagrees: Rule = {
  id: 'release-disagrees',
  summary: 'The config or `--operator` names another release than the repository pins',
  severity: 'warning',
  effect: 'advice',
  tree({ pinned }, report) {
    const written = pinned.located
      .filter(({ confinedTo, pin }) => !confinedTo && pin.releases.length)
      .map(({ pin }) => pin);
    const byOperator = groupBy(written, ({ operator }) => operator);
    for (const stated of pinned.stated) {
      const { operator, releases, site } = stated;
      const pins = byOperator.get(operator);
      if (!pins || pins.some((pin) => pin.releases.some((release) => releases.includes(release)))) continue;
      const moved = pins.find((pin) => pinned.overtakes(pin, stated));
      const source = site ? 'the config' : '`--operator`';
      const advice = `Update or remove the release in ${source}.`;
      if (moved?.site) {
        report({
          site: moved.site,
          key: `${operator.id} ${moved.releases.join()}`,
          message: `The change moves ${operator.title} to ${spanOf(moved.releases)}, but ${source} still says ${spanOf(releases)}. This change is judged by the new pin; later ones would be judged by the old release.`,
          advice,
          related: site && [{ site, message: 'The release in the config.' }],
        });
      } else if (site) {
        report({
          site,
          key: `${operator.id} ${releases.join()}`,
          severity: 'notice',
          message: `The config says that ${operator.title} ${spanOf(releases)} runs, but the repository pins ${listed(unique(pins.map((pin) => spanOf(pin.releases))))}. Manifests are judged by the config.`,
          advice,
        });
      }
    }
  },
};

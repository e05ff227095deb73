import { bridgesSkipped, movesIn, pitfallOf } from './moves';
import { listed } from '../../util/words';
import type { Rule } from '../rule';

export const upgradePath: Rule = {
  id: 'upgrade-path',
  summary: 'A bump skips a release where the upgrade has to stop, or ends on a broken one',
  severity: 'warning',
  effect: 'fails',
  change(change, report) {
    for (const move of movesIn(change)) {
      const { operator, from, to, pins } = move;
      const site = pins.find((pin) => pin.site)?.site ?? move.resources[0]?.siteOf(['apiVersion']);
      if (!site) continue;
      const common = { site, command: `secrets-preflight guide ${operator.id} --from ${from} --to ${to}` };
      const [bridges, pitfall] = [bridgesSkipped(move), pitfallOf(move)];
      if (bridges.length) {
        const skipped = bridges.map(
          ({ first, last, older, newer }) =>
            `${first} to ${last}, the only releases that serve both \`${older}\` and \`${newer}\``,
        );
        report({
          ...common,
          key: `${operator.id} ${from} ${to}`,
          message: `${operator.title} goes from ${from} to ${to} and skips ${skipped.join('; and ')}. No manifest is valid on both sides, so syncs fail until the operator and every manifest have changed.`,
          advice: `Stop at ${listed(bridges.map(({ last }) => last))}, convert the manifests there, then go on.`,
        });
      }
      if (pitfall) {
        report({
          ...common,
          key: `${operator.id} ${to}`,
          message: `In ${operator.title} ${to} ${pitfall.reason}.`,
          advice: `Go to ${pitfall.instead} or later.`,
        });
      }
    }
  },
};

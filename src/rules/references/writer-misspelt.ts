import { isSlipOf, unreadAmong } from '../../secrets/near-names';
import { writersOf } from '../../secrets/writer';
import type { Rule } from '../rule';
import { renaming } from './readers';

export const writerMisspelt: Rule = {
  id: 'writer-misspelt',
  summary: "A resource's Secret gets a nearly equal name that nothing reads, while a second writer hides that",
  severity: 'warning',
  effect: 'wrong',
  change({ edited, head: { graph } }, report) {
    for (const { before, after } of edited) {
      const [earlier, later] = [writersOf(before), writersOf(after)];
      const lost = earlier.find(({ name }) => !later.some((each) => each.name === name))?.name;
      const writer = later.find(({ name }) => !earlier.some((each) => each.name === name));
      if (lost === undefined || writer?.name === undefined || !isSlipOf(writer.name, lost)) continue;
      const nodesNamed = (name: string) =>
        graph.resolve({ from: after, kind: 'Secret', name, namespace: writer.namespace }).likeliest();
      const [old, fresh] = [nodesNamed(lost), nodesNamed(writer.name)];
      // With no writer left, the readers of the old name are reported themselves.
      if (unreadAmong(old, graph).length === old.length || unreadAmong(fresh, graph).length < fresh.length) continue;
      report({
        subject: after,
        site: writer.nameSite,
        message: `${after.title} now writes ${writer.title}, which nothing reads. Its readers still name Secret ${lost}, which gets no more updates from it.`,
        advice: `Did you mean \`${lost}\`?`,
        related: old.slice(0, 1).map(({ site }) => ({ site, message: `This still writes Secret ${lost}.` })),
        fix: renaming([writer.nameSite], writer.name, lost),
      });
    }
  },
};

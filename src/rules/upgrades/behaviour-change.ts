import { encountersOf, movesIn } from './moves';
import type { Resource } from '../../releases/resource';
import type { Rule } from '../rule';

export const behaviourChange: Rule = {
  id: 'behaviour-change',
  summary: 'A bump crosses a release that treats an unchanged resource differently',
  severity: 'error',
  effect: 'wrong',
  change(change, report) {
    const added = new Set(change.added);
    for (const move of movesIn(change)) {
      const pin = move.pins.find((each) => each.site)?.site;
      for (const { note, text, entering, affected } of encountersOf(move)) {
        const { finding, advice } = note;
        if (!finding) continue;
        const weigh = (resource?: Resource) =>
          typeof finding.severity === 'function' ? finding.severity(move, resource) : finding.severity;
        const common = {
          key: `${move.operator.id} ${note.text}`,
          cause: text,
          effect: finding.effect,
          advice: entering ? advice : `Stay on ${move.from}, or check each Secret after the downgrade.`,
        };

        const onPin = note.affects ? undefined : weigh();
        if (pin && onPin) report({ ...common, site: pin, severity: onPin, message: text });
        for (const { resource, path } of affected) {
          const severity = weigh(resource);
          // A resource that comes with the bump never knew the old behaviour.
          if (!severity || added.has(resource)) continue;
          report({
            ...common,
            subject: resource,
            site: resource.siteOf(path, 'key'),
            severity: severity === 'error' && resource.installation.releases.length > 1 ? 'warning' : severity,
            message: `${resource.title}: ${text}`,
            related: pin && [
              { site: pin, message: `${move.operator.title} goes from ${move.from} to ${move.to} here` },
            ],
            fix: entering ? finding.fix?.(resource) : undefined,
          });
        }
      }
    }
  },
};

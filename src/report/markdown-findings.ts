import { groupBy, unique } from '../util/collections';
import type { Place } from '../findings/finding';
import type { Severity } from '../rules/rule';
import { count } from '../util/words';
import type { ReportSection } from './fit';
import type { Group, Help } from './groups';
import { bullet, code, codeBlock, folded, link, paragraphs, prose, someBullets } from './markdown-syntax';
import { effectLabels, resourceOf } from './wording';

export type UrlOf = (place: Place) => string | undefined;

export const icons: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };

export const placeLink = (place: Place, urlOf: UrlOf | undefined): string =>
  link(code(`${place.file}:${place.line}`), urlOf?.(place));

const mostUnfolded = 3;
const mostInBrief = 25;

/** What happens, where, and how to mend it. A long list of places is folded away, after the fix. */
export function groupSection(group: Group, urlOf: UrlOf | undefined): ReportSection {
  const { severity, effect, rule, url, sentence, members } = group;
  const fixOf = ({ advice, command }: Help) =>
    paragraphs(advice && `**Fix:** ${prose(advice)}`, command && codeBlock([command], 'sh'));
  const relatedOf = ({ related }: Help) =>
    Array.from(
      groupBy(related.slice(0, mostInBrief), ({ message }) => message),
      ([message, places]) => `${places.map((place) => placeLink(place, urlOf)).join(', ')}: ${prose(message)}`,
    );
  const files = unique(members.map(({ finding }) => finding.file));

  const showing = (most: number) => {
    const places = someBullets(members, most, ({ finding, sentence: own, help }) =>
      paragraphs(
        [`${placeLink(finding, urlOf)} ${prose(own ?? resourceOf(finding))}`.trimEnd(), ...relatedOf(help)].join(
          '<br>',
        ),
        fixOf(help),
      ),
    );
    const where = [places, ...relatedOf(group).map(bullet)].join('\n');
    return paragraphs(
      `#### ${icons[severity]} ${effectLabels[effect]} · ${link(prose(rule), url)}`,
      prose(sentence),
      ...(members.length > mostUnfolded
        ? [fixOf(group), folded(`${members.length} places in ${count(files.length, 'file')}`, where)]
        : [where, fixOf(group)]),
    );
  };
  const full = showing(members.length);
  return { full, brief: members.length > mostInBrief ? showing(mostInBrief) : full };
}

import type { Place } from '../findings/finding';
import type { Severity } from '../rules/rule';
import type { Section } from './fit';
import type { Group, Help } from './groups';
import { code, codeBlock, folded, link, paragraphs, prose, someBullets } from './markdown-syntax';
import { effectLabels, resourceOf } from './wording';

export type UrlOf = (place: Place) => string | undefined;

export const icons: Record<Severity, string> = { error: '❌', warning: '⚠️', notice: 'ℹ️' };

export const placeLink = (place: Place, urlOf: UrlOf | undefined): string =>
  link(code(`${place.file}:${place.line}`), urlOf?.(place));

const mostUnfolded = 3;
const mostInBrief = 25;

export function groupSection(group: Group, urlOf: UrlOf | undefined): Section {
  const { severity, effect, rule, url, sentence, members } = group;
  const helpBlocks = ({ related, advice, command }: Help) => [
    related
      .slice(0, mostInBrief)
      .map((other) => `See ${placeLink(other, urlOf)}: ${prose(other.message)}`)
      .join('<br>'),
    advice && `**Fix:** ${prose(advice)}`,
    command && codeBlock([command], 'sh'),
  ];
  const showing = (most: number) => {
    const places = someBullets(members, most, ({ finding, help }) =>
      paragraphs(`${placeLink(finding, urlOf)} ${prose(resourceOf(finding))}`.trimEnd(), ...helpBlocks(help)),
    );
    return paragraphs(
      `#### ${icons[severity]} ${effectLabels[effect]} · ${link(prose(rule), url)}`,
      prose(sentence),
      members.length > mostUnfolded ? folded(`${members.length} places`, places) : places,
      ...helpBlocks(group),
    );
  };
  const full = showing(members.length);
  return { full, brief: members.length > mostInBrief ? showing(mostInBrief) : full };
}

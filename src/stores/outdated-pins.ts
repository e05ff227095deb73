import type { Site } from '../manifests/document';
import { shownKey } from '../manifests/field-names';
import type { Resource } from '../releases/resource';
import type { Snapshot } from '../secrets/snapshot';
import { isVersionId } from './remote-secret';
import { storeAnswersOf } from './store-answers';

/** The versions that a resource pins, and that the store has since moved on from. A stage or an alias moves by itself. */
export const outdatedPinsOf = (resource: Resource, snapshot: Snapshot): { site: Site; message: string }[] =>
  (storeAnswersOf(snapshot).byResource.get(resource) ?? []).flatMap(({ secret, status, siteOf }) => {
    const [{ key, version }, { state, current }] = [secret, status];
    if (state !== 'present' || !isVersionId(version) || !isVersionId(current) || version === current) return [];
    const message = `${resource.title} pins version \`${version}\` of ${shownKey(key)}, and the current one is \`${current}\``;
    return { site: siteOf('version'), message };
  });

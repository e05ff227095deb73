import { catalogOf } from '../../../catalog/catalog';
import { closest } from '../../../deploy/environments/closest';
import { isRetired } from '../../../deploy/environments/side-folders';
import { installationFrom } from '../../../releases/installation';
import type { Bump } from '../../../releases/pin';
import { servedVersions } from '../../../schema/crd';
import type { Snapshot } from '../../../secrets/snapshot';
import type { SourceFile } from '../../../tree/source-file';
import { groupBy, lazy, unique } from '../../../util/collections';
import type { Rule } from '../../rule';

/** Languages that print manifests. */
const language = /\.(?:k|cue|jsonnet|libsonnet|pkl|dhall|ncl|nix|star|j2|jinja2?|tmpl)$/;
const vendored = /(?:^|\/)(?:vendor|cue\.mod)\//;
/** Kinds that hold other objects, or the code that makes them. */
const holder =
  /^(?:Composition|KCLRun|ResourceGraphDefinition|ResourceSet|Object|(?:Cluster|Configuration|Generating)?Policy)$/;

export const apiVersionInSource: Rule = {
  id: 'api-version-in-source',
  summary: 'A bump stops serving an API version that KCL, Jsonnet, CUE or a Composition names',
  severity: 'warning',
  effect: 'refused',
  change({ bumps, head }, report) {
    const files = lazy(() => unreadSourcesIn(head));
    for (const bump of bumps) {
      for (const [apiVersion, { kinds, isWhole }] of droppedBy(bump)) {
        for (const file of files().filter(({ text }) => text.includes(apiVersion))) {
          if (!governs(bump, file, head)) continue;
          for (const offset of mentionsIn(file, apiVersion)) {
            // The kind stands beside the version in every one of these languages.
            const around = file.text.slice(Math.max(0, offset - 150), offset + 200).split(/\W+/);
            if (!isWhole && !kinds.some((kind) => around.includes(kind))) continue;
            const { operator, to, pin } = bump;
            report({
              site: { file, offset },
              key: `${file.path} ${apiVersion}`,
              message: `${operator.title} ${to} no longer serves \`${apiVersion}\`, so what this source makes with it is refused.`,
              advice:
                'Move it to an API version that the release serves. `fix` cannot, since it does not read this source.',
              related: pin.site && [{ site: pin.site, message: `${operator.title} goes to ${to} here.` }],
            });
          }
        }
      }
    }
  },
};

/** The API versions that a bump takes from some kinds, or from all that had them. */
function droppedBy({ operator, from, to, pins }: Bump): Map<string, { kinds: string[]; isWhole: boolean }> {
  if (!operator.upstream) return new Map();
  const catalog = catalogOf(operator.id);
  const servedAt = (release: string) =>
    Object.entries(catalog.kinds).flatMap(([group, kinds]) =>
      kinds.flatMap((kind) =>
        servedVersions(catalog.definitionAt(group, kind, release)).map((version) => ({
          apiVersion: `${group}/${version}`,
          kind,
        })),
      ),
    );
  const [now, { served = {} }] = [servedAt(to), installationFrom(operator, pins, [])];
  const dropped = servedAt(from).filter(
    ({ apiVersion, kind }) =>
      !served[apiVersion] && !now.some((each) => each.apiVersion === apiVersion && each.kind === kind),
  );
  return new Map(
    Array.from(
      groupBy(dropped, ({ apiVersion }) => apiVersion),
      ([apiVersion, all]) => [
        apiVersion,
        { kinds: all.map(({ kind }) => kind), isWhole: !now.some((each) => each.apiVersion === apiVersion) },
      ],
    ),
  );
}

function unreadSourcesIn({ sources, resources }: Snapshot): SourceFile[] {
  const read = new Set(resources.map(({ document }) => document.file));
  return unique([...sources.filesAt(language), ...sources.filesNaming((name) => holder.test(name))]).filter(
    (file) => !read.has(file) && !vendored.test(file.path) && !isRetired(file.path),
  );
}

/** Another environment may have a pin of its own that stays. */
function governs({ operator, pins }: Bump, { path }: SourceFile, { pinned, targets }: Snapshot): boolean {
  const rivals = pinned.located.filter(({ pin }) => pin.operator === operator);
  if (!rivals.some(({ pin }) => pins.includes(pin))) return true;
  return closest(rivals, targets.repository.locationOf(path)).some(({ pin }) => pins.includes(pin));
}

function mentionsIn(file: SourceFile, apiVersion: string): number[] {
  const mention = new RegExp(`(?<![\\w./-])${apiVersion.replaceAll('.', '\\.')}(?![\\w/])`, 'g');
  return Array.from(file.text.matchAll(mention), ({ index }) => index).filter(
    (offset) => !/^\s*(?:#|\/\/|--\s|\/?\*)/.test(file.line(file.positionOf(offset).line).slice(0, 200)),
  );
}

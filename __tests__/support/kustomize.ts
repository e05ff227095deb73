import { readSnapshot } from '../../src/secrets/snapshot';
import { openWorkspace } from '../../src/run/workspace';

/** The secret resources that we make of each kustomization in `directories`. */
export async function builtBy(cwd, directories) {
  const { tree, settings } = await openWorkspace({ cwd });
  const { overlays, files, kinds } = await readSnapshot(tree, settings);
  const entryPoints = (directories ?? [...overlays.kustomizations.keys()]).map((directory) => ({ directory }));
  const { manifests } = overlays.build(files, entryPoints);
  const isSecret = (manifest) => manifest.document.form !== 'embedded' && kinds.operatorOf(manifest);
  const inOverlay = (entryPoint) => manifests.filter((each) => each.build?.entryPoint === entryPoint && isSecret(each));
  return { kinds, overlays: new Map(entryPoints.map((entryPoint) => [entryPoint.directory, inOverlay(entryPoint)])) };
}

/** Without what kubectl drops before it sends an object, and in a fixed order. */
export const comparable = (objects) =>
  JSON.parse(JSON.stringify(objects), (_, value) => value ?? undefined)
    .map((object) => ({ ...object, metadata: Object.fromEntries(Object.entries(object.metadata).filter(isFilled)) }))
    .sort((a, b) => keyOf(a).localeCompare(keyOf(b)));

const isFilled = ([, value]) => Object.keys(value).length > 0;
const keyOf = ({ kind, metadata }) => `${kind}/${metadata.namespace}/${metadata.name}`;

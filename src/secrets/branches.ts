import { namedLike } from '../deploy/chart-names';
import { Deployed } from '../deploy/deployed';
import { type Document, type FieldSite, offsetOf } from '../manifests/document';
import { manifestOf } from '../manifests/manifest';

/** Each branch is read as a whole text, so those of a longer object are left out. */
const longestTemplate = 32_768;
const referringField = /secret(?:Name|KeyRef|Ref)?:|pullSecrets:/gi;

/** The main reading has spaces in place of the branches that it leaves out. */
function leavesOutReference({ file, yaml }: Document): boolean {
  const countIn = (text: string) => text.match(referringField)?.length ?? 0;
  return (
    yaml !== undefined &&
    yaml.text.length < longestTemplate &&
    countIn(file.text.slice(yaml.offset, yaml.offset + yaml.text.length)) > countIn(yaml.text)
  );
}

/** The other readings of a template, where a branch that the main one leaves out may hold a reference. */
export const branchesOf = (object: Deployed): Deployed[] =>
  ((object.document.form === 'helm' && leavesOutReference(object.document) && object.document.branches) || []).flatMap(
    (branch) => {
      const manifest = manifestOf(branch);
      return manifest ? new Deployed(namedLike(object, manifest), object.target, object.leftOut) : [];
    },
  );

/** Whether a field of a template stands inside an `if`, `with` or `range`, so that Helm may never print it. */
export function isInBlock(site: FieldSite): boolean {
  const { form, file, yaml } = site.document;
  if (form !== 'helm' || !yaml) return false;
  const actions = file.text.slice(0, offsetOf(site)).matchAll(/\{\{-?\s*(?:(end)|if|with|range|define)\b/g);
  return [...actions].reduce((depth, [, end]) => depth + (end ? -1 : 1), 0) > 0;
}

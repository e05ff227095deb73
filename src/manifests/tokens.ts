import { perFile } from '../tree/source-file';
import { Manifest } from './manifest';
import { rewriteStrings } from './rewrite';
import { mappingAt, Unknown } from './value';

/** `<TENANT_NAME>` or a bare `$VAR`, which a script replaces before it applies the file. */
const token = /<[A-Z][A-Z\d_-]+>|(?<![$\w\\])\$[A-Z][A-Z\d_]+\b/;

export const holdsToken = perFile(({ text }) => (text.includes('<') || text.includes('$')) && token.test(text));

/** The manifest with an unknown for each string that holds a token. */
export function withTokensUnknown(manifest: Manifest): Manifest {
  const { document, value, build, partial, unlisted } = manifest;
  // An overlay may bring a token from another file.
  if (!build && !holdsToken(document.file)) return manifest;
  // In an operator's template, `$NAME` is a variable of Go.
  const filled = rewriteStrings(value, (text) =>
    token.test(text) && !text.includes('{{') ? new Unknown('variable', text) : text,
  );
  return filled === value ? manifest : new Manifest(document, mappingAt(filled), build, partial, unlisted);
}

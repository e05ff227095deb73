import { isDeepStrictEqual } from 'node:util';
import { isScalar } from 'yaml';
import type { YamlSource } from '../../manifests/document';
import type { Path } from '../../manifests/value';
import { EditClaims } from '../claims';
import { Declined, type FieldEdit } from '../../manifests/edit';
import { EditedValue } from '../../conversions/edited-value';
import { Draft } from './draft';
import { scopesOf, splicesFor } from './operations';
import { composed, inOrder, type OwnedSplice, spliced } from './splice';

export interface OwnedEdit<T = FieldEdit> {
  readonly edit: T;
  /** The key of its fix. */
  readonly owner: string;
}

/**
 * Makes edits in one YAML document and gives the splices, with offsets in the file. The result is parsed again and
 * must hold exactly the value that the edits ask for.
 */
export function editYaml(
  fileText: string,
  { text, offset }: YamlSource,
  edits: readonly OwnedEdit[],
  lineEnding: string,
): OwnedSplice[] {
  let draft = new Draft(fileText.slice(offset, offset + text.length), text, lineEnding);
  const expected = new EditedValue(draft.valueOf());
  let splices: OwnedSplice[] = [];

  for (let waiting = edits.map(({ edit, owner }) => ({ edit: fromRoot(edit), owner })); waiting.length; ) {
    const [now, later] = nextRound(draft, waiting);
    const written = splicesIn(draft, 'written', now);
    const masked = draft.masked === draft.written ? written : splicesIn(draft, 'masked', now);
    const before = draft;
    draft = new Draft(spliced(draft.written, written), spliced(draft.masked, masked), lineEnding);
    if (draft.written.length !== draft.masked.length) throw new Declined('a template there spans several lines');
    for (const { edit } of now) {
      const node = before.resolved(before.reach(edit.site.path).entry.node);
      const parsed = withPaths(edit, (path) => before.parsedPath(path));
      // Inside a template's placeholder, the parsed value does not show what was replaced.
      if (edit.op === 'replace' && node && before.isMasked(node.range[0], node.range[1]))
        expected.apply({ op: 'set', site: parsed.site, value: draft.valueOf(draft.reach(edit.site.path).entry.node) });
      else expected.apply(parsed, isScalar(node) ? node.source : undefined);
    }
    splices = composed(splices, written, draft.written);
    waiting = later;
  }

  if (!isDeepStrictEqual(draft.valueOf(), expected.value))
    throw new Declined('other fields would change too, through an anchor, a repeated key or the layout');
  return splices.map((splice) => ({ ...splice, start: splice.start + offset, end: splice.end + offset }));
}

function withPaths(edit: FieldEdit, change: (path: Path) => Path): FieldEdit {
  const site = { ...edit.site, path: change(edit.site.path) };
  return edit.op === 'move' || edit.op === 'copy' ? { ...edit, site, to: change(edit.to) } : { ...edit, site };
}

const fromRoot = (edit: FieldEdit): FieldEdit =>
  withPaths(edit, (path) => [...(edit.site.document.yaml?.prefix ?? []), ...path]);

/** The edits that no earlier one can affect, and the rest. */
function nextRound(draft: Draft, edits: readonly OwnedEdit[]): [now: OwnedEdit[], later: OwnedEdit[]] {
  const claims = new EditClaims();
  const rounds: [OwnedEdit[], OwnedEdit[]] = [[], []];
  for (const each of edits) {
    const scopes = scopesOf(draft, each.edit);
    rounds[scopes.some((scope) => claims.clashes(scope)) ? 1 : 0].push(each);
    for (const scope of scopes) claims.add(scope);
  }
  return rounds;
}

function splicesIn(draft: Draft, view: Draft['view'], edits: readonly OwnedEdit[]): OwnedSplice[] {
  draft.view = view;
  const { ordered, overlapping } = inOrder(
    edits.flatMap(({ edit, owner }) => splicesFor(draft, edit).map((splice) => ({ ...splice, owners: [owner] }))),
  );
  if (overlapping.length) throw new Declined('two of its edits meet in the same text');
  return ordered;
}

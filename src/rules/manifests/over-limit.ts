import { tooLarge } from '../../tree/source-file';
import type { Rule } from '../rule';
import { flawsInSecretFiles, keyOf, namesSecretKind } from './flaws';

const advice = 'Split or simplify it, or list it under `ignore` in the config.';

export const overLimit: Rule = {
  id: 'over-limit',
  summary: 'A file that names a secret kind is past a limit, so it could not be checked',
  severity: 'error',
  effect: 'advice',
  tree(snapshot, report) {
    const oversized = snapshot.files
      .filter((file) => file.unreadable === tooLarge && namesSecretKind(file, snapshot))
      .map((file) => ({
        rule: 'over-limit',
        site: { file, offset: 0 },
        message: `This file was not checked, because ${tooLarge}.`,
      }));
    const unbuilt = snapshot.built.skipped.flatMap(({ site, reason, pastLimit }) =>
      pastLimit ? { rule: 'over-limit', site, message: `This overlay was not checked, because ${reason}.` } : [],
    );
    for (const flaw of [...oversized, ...unbuilt, ...flawsInSecretFiles('over-limit', snapshot)]) {
      report({ site: flaw.site, message: flaw.message, advice, key: keyOf(flaw) });
    }
  },
};

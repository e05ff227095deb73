import { fieldName, type Path } from '../../../manifests/value';
import { differsAt, isFilled } from '../../../rules/fields';
import type { Problem, Rule } from '../../../rules/rule';
import { runsDirect } from '../controller';

interface FrozenField {
  readonly kind: string;
  readonly path: Path;
  /** What the direct controller does with a change. The Terraform one refuses them all. */
  readonly direct: Pick<Problem, 'message' | 'effect' | 'severity'>;
  readonly advice: string;
}

const frozenFields: readonly FrozenField[] = [
  {
    kind: 'SecretManagerSecret',
    path: ['spec', 'rotation', 'rotationPeriod'],
    direct: {
      message: 'The direct controller can update it, but the admission webhook may still reject it as immutable.',
      effect: 'fails',
      severity: 'notice',
    },
    advice: 'Keep the old period, or try the change under the direct controller on a secret that does not matter.',
  },
  {
    kind: 'SecretManagerSecret',
    path: ['spec', 'ttl'],
    direct: { message: 'The direct controller leaves it out of updates, so the old expiry stays.', effect: 'wrong' },
    advice: 'Keep the old `ttl`, and set `expireTime` to move the expiry.',
  },
  {
    kind: 'SecretManagerSecretVersion',
    path: ['spec', 'secretData'],
    direct: { message: 'The direct controller never compares it, so no new version is added.', effect: 'wrong' },
    advice: 'Add a new SecretManagerSecretVersion, under another name, for the new value.',
  },
];

export const kccChangeIgnored: Rule = {
  id: 'kcc-change-ignored',
  summary: 'An edit to ttl, rotationPeriod or secretData never reaches Google Cloud',
  severity: 'error',
  effect: 'fails',
  change({ head, edited }, report) {
    for (const pair of edited) {
      const { before, after } = pair;
      for (const { kind, path, direct, advice } of frozenFields) {
        if (after.kind !== kind || !differsAt(pair, ...path)) continue;
        const outcome =
          runsDirect(after, head) === 'never'
            ? { message: 'The Terraform controller holds it immutable, so the update fails.' }
            : direct;
        const isProven = isFilled(before.value, ...path) && isFilled(after.value, ...path);
        report({
          subject: after,
          site: after.siteOf(path, 'key'),
          severity: isProven ? 'error' : 'warning',
          ...outcome,
          message: `\`${fieldName(path)}\` of ${after.title} changes. ${outcome.message}`,
          advice,
        });
      }
    }
  },
};

import { shownKey } from '../../../manifests/field-names';
import { type Path, textAt, type Value, valueAt } from '../../../manifests/value';
import type { Resource } from '../../../releases/resource';
import { isBlank, settingFix } from '../../../rules/fields';
import { absentKeys, isEvaluated, templateFault } from '../../../rules/go-templates';
import type { Problem, Rule } from '../../../rules/rule';
import { filledIn, isSpeltOut } from '../../../util/go/holes';
import { absentGroups, expanded, isBrokenRegexp } from '../../../util/go/regexp';
import { needsOf } from '../../../util/go/template';
import { engineV2 } from '../engines';
import { keyAfter } from '../rewrites';
import { asList, asMapping, fetchingKinds, pathIn, specOf } from '../spec';

export const esoRewrite: Rule = {
  id: 'eso-rewrite',
  summary: 'A rewrite cannot run, or gives keys that were not meant or that a Secret cannot have',
  severity: 'error',
  effect: 'fails',
  kinds: fetchingKinds,
  resource(resource, report, snapshot) {
    asList(specOf(resource).dataFrom).forEach((item, index) => {
      const steps = asList(asMapping(item).rewrite);
      if (!steps.length) return;
      const path = pathIn(resource, 'dataFrom', index, 'rewrite');
      if (snapshot.validator.isInvalidAt(resource, ...path)) return;
      const problems = steps.flatMap((step, at) => stepProblem(resource, step, [...path, at]) ?? []);
      for (const problem of problems.length ? problems : resultProblems(resource, item, path)) report(problem);
    });
  },
};

function stepProblem(resource: Resource, step: Value, path: Path): Problem | undefined {
  const failing = (field: Path, what: string, rest: Omit<Problem, 'site' | 'message'>): Problem => ({
    site: resource.siteOf([...path, ...field]),
    message: `A \`rewrite\` ${what}, so ${resource.title} fails to sync.`,
    ...rest,
  });
  if (textAt(step, 'merge', 'strategy') === 'JSON' && !resource.partial && isBlank(step, 'merge', 'into'))
    return failing(['merge', 'strategy'], 'merges to JSON with no `into`', {
      advice: 'Name the key for it in `into`.',
    });

  const template = textAt(step, 'transform', 'template');
  if (template !== undefined) {
    const field = ['transform', 'template'];
    const needs = needsOf(template, engineV2);
    const isAbsent = (key: string) => key !== 'value';
    const { what, ...rest } = templateFault(needs, engineV2, resource, isAbsent) ?? {};
    if (what) return failing(field, `has a template that ${what}`, rest);
    const use = absentKeys(needs, isAbsent).find(({ guarded }) => !guarded);
    return (
      use &&
      failing(field, `reads ${shownKey(`.${use.key}`)}, which a \`transform\` is not given`, {
        advice: 'The name of the key is `.value`.',
        severity: isEvaluated(use) ? 'error' : 'warning',
      })
    );
  }

  const [source, target] = [textAt(step, 'regexp', 'source'), textAt(step, 'regexp', 'target')];
  if (source === undefined) return undefined;
  if (isBrokenRegexp(source)) {
    const advice = 'Write it in RE2 syntax: `.*` for any text, and no look-around.';
    return failing(['regexp', 'source'], 'has a pattern that Go does not read', { advice });
  }
  return target === undefined ? undefined : groupProblem(resource, source, target, [...path, 'regexp', 'target']);
}

function groupProblem(resource: Resource, source: string, target: string, path: Path): Problem | undefined {
  // A name in capitals is likely a variable that another tool fills in.
  const name = absentGroups(source, target).find((each) => !/^[A-Z]/.test(each));
  if (name === undefined) return undefined;
  const braced = target.replace(/\$\$|\$(\d+)(?=[a-z_])/gi, (all, group?: string) => (group ? `\${${group}}` : all));
  const runsOn = braced !== target && !absentGroups(source, braced).length;
  return {
    site: resource.siteOf(path),
    message:
      `A \`rewrite\` of ${resource.title} uses the group ${shownKey(name)}, which its pattern does not have. ` +
      'Go puts nothing there, so keys lose that part and may overwrite each other.',
    advice: runsOn
      ? 'Go reads the letters, digits and `_` after the number as part of the name of the group. Put the number in braces.'
      : 'Put that part of the pattern in parentheses, or correct the reference.',
    // With nothing left of a key, all keys become one.
    severity: runsOn || isSpeltOut(keyAfter([{ regexp: { source, target } }])) ? 'error' : 'warning',
    effect: 'wrong',
    fix: runsOn
      ? settingFix(resource, path, braced, 'Ends the reference to the group. The keys get other names.')
      : undefined,
  };
}

/** `ValidateKeys` in runtime/esutils/utils.go, which runs before any template. */
const isRefused = (key: string): boolean => /[^\p{L}\p{N}._-]/u.test(filledIn(key));

function resultProblems(resource: Resource, item: Value, path: Path): Problem[] {
  const { rewrite, find, extract } = asMapping(item);
  const last = asList(rewrite).length - 1;
  const site = resource.siteOf([...path, last]);
  const shape = keyAfter(rewrite);
  const [source, target] = ['source', 'target'].map((field) => textAt(valueAt(rewrite, last), 'regexp', field));
  if (/\$\{?[A-Z(]|<[\w-]+>/.test(JSON.stringify(rewrite).replace(/\(\?P?<\w+>/g, ''))) return [];
  const isCertain = isRefused(shape);
  if (isCertain || (source && target && isRefused(expanded(source, target, () => '')))) {
    return [
      {
        site,
        message: `A \`rewrite\` gives ${isCertain ? 'every key' : 'each key that it matches'} a character that no key may have, so ${resource.title} fails to sync.`,
        advice: 'Use only letters, digits, `-`, `_` and `.`.',
        severity: isCertain ? 'error' : 'warning',
      },
    ];
  }
  // That is the usual way to name the one key of a generator, or the one secret that a pattern can find.
  if (!(find ?? extract) || !isSpeltOut(shape) || /^\^.*[^*+]\$$/.test(textAt(find, 'name', 'regexp') ?? '')) return [];
  return [
    {
      site,
      message: `A \`rewrite\` gives all that this item of ${resource.title} fetches the same key, so any one of the values is kept.`,
      advice: 'Keep a part of each name with a capture group, or fetch the single value under `data`.',
      severity: 'warning',
      effect: 'wrong',
    },
  ];
}

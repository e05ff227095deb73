// Label selectors, as apimachinery's LabelSelectorAsSelector reads them.
import { listAt, mappingAt, mayGrow, type Path, textAt, type Value, valueAt } from '../../manifests/value';
import { isBlank, isFilled } from '../../rules/fields';
import { unique } from '../../util/collections';

/** The API server gives every namespace this label, with its name. */
const nameLabel = 'kubernetes.io/metadata.name';

/** Why a selector cannot be used, completing "has a selector with ...", and where in it. */
export function selectorFault(selector: Value | undefined): { path: Path; what: string } | undefined {
  for (const [index, expression] of listAt(selector, 'matchExpressions').entries()) {
    const operator = textAt(expression, 'operator');
    const path = ['matchExpressions', index, 'operator'];
    if (operator === 'In' || operator === 'NotIn') {
      if (isBlank(expression, 'values')) return { path, what: `no \`values\` for \`${operator}\`` };
    } else if (operator === 'Exists' || operator === 'DoesNotExist') {
      if (isFilled(expression, 'values')) return { path, what: `\`values\` for \`${operator}\`, which takes none` };
    } else if (operator !== undefined) {
      return { path, what: 'an operator other than `In`, `NotIn`, `Exists` and `DoesNotExist`' };
    }
  }
  return undefined;
}

/** What a selector says of a namespace by its name alone. Other labels may come from anywhere. */
export function selects(selector: Value | undefined, namespace: string): boolean | undefined {
  const byLabel = Object.entries(mappingAt(selector, 'matchLabels')).map(([key, value]) =>
    key === nameLabel && typeof value === 'string' ? value === namespace : undefined,
  );
  const byExpression = listAt(selector, 'matchExpressions').map((expression) => {
    const [operator, values] = [textAt(expression, 'operator'), valueAt(expression, 'values')];
    const isKnown = !mayGrow(values) && listAt(values).every((each) => typeof each === 'string');
    if (textAt(expression, 'key') !== nameLabel || !isKnown || (operator !== 'In' && operator !== 'NotIn'))
      return undefined;
    return listAt(values).includes(namespace) === (operator === 'In');
  });
  const verdicts = [...byLabel, ...byExpression];
  if (verdicts.includes(false)) return false;
  const parts = [selector, valueAt(selector, 'matchLabels'), valueAt(selector, 'matchExpressions')];
  return verdicts.includes(undefined) || parts.some(mayGrow) ? undefined : true;
}

/** The namespaces that the spec of a cluster-wide kind reaches. Undefined stands for those that cannot be named. */
export function namespacesOf(spec: Value | undefined): (string | undefined)[] {
  const [single, several] = [valueAt(spec, 'namespaceSelector'), valueAt(spec, 'namespaceSelectors')];
  const selected = [...(single == null ? [] : [single]), ...listAt(several)].flatMap((selector) => {
    const demands = listAt(selector, 'matchExpressions').filter(
      (expression) => textAt(expression, 'key') === nameLabel && textAt(expression, 'operator') === 'In',
    );
    const named = textAt(selector, 'matchLabels', nameLabel);
    const names = named ? [named] : listAt(demands[0], 'values');
    const areCertain = names.length > 0 && names.every((name) => typeof name === 'string' && selects(selector, name));
    return areCertain ? names : [null];
  });
  const all = [...listAt(spec, 'namespaces'), ...selected].map((each) => textAt(each));
  const mayBeMore = !all.length || [spec, several, valueAt(spec, 'namespaces')].some(mayGrow);
  return unique(mayBeMore ? [...all, undefined] : all);
}

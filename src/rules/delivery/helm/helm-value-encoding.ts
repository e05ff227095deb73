import { isUtf8 } from 'node:buffer';
import type { Flow } from '../../../manifests/helm/flow';
import { decodeBase64 } from '../../../util/go/base64';
import type { Problem, Rule } from '../../rule';
import { isPlaceholder } from '../../secrets/credentials';
import { printedValuesOf, tracedIn } from './traced';

export const helmValueEncoding: Rule = {
  id: 'helm-value-encoding',
  summary: "A chart encodes a Secret's value twice, or not at all",
  severity: 'warning',
  effect: 'wrong',
  tree(snapshot, report, change) {
    for (const traced of tracedIn(snapshot, change)) {
      for (const { site, map, key, flows, isSure } of printedValuesOf(traced)) {
        // What Helm printed is validated like any manifest.
        const isValidated = snapshot.rendering?.replaced.has(site.file) && flows.every(isRefused);
        if (key === undefined || isValidated) continue;
        const wanted = Number(map === 'data');
        const [fault] = flows.flatMap((flow) => faultOf(flow, wanted, isSure && flows.length === 1) ?? []);
        if (fault) report({ ...fault, site, key, subject: traced.object });
      }
    }
  },
};

function faultOf(
  { source, encodings, value }: Flow,
  wanted: number,
  isSure: boolean,
): Omit<Problem, 'site'> | undefined {
  if (source === 'cluster' && encodings > wanted) {
    return {
      message: 'The value from `lookup` is base64 already, and is encoded once more. It changes at every upgrade.',
      advice: 'Pass it through `b64dec` where it is looked up.',
    };
  }
  if (source === 'other' || encodings !== 0 || !wanted) return undefined;
  const advice = 'Pass it through `b64enc`, or move the key to `stringData`.';
  const outcome = 'The API server refuses it, or decodes it to other bytes.';
  if (source !== 'values' || (isSure && isPlain(value)))
    return { message: `This value is printed under \`data\` without being encoded. ${outcome}`, advice };
  if (!isSure || (value && !(typeof value === 'string' && isPlaceholder(value)))) return undefined;
  return {
    severity: 'notice',
    message: 'This value is printed under `data` as it is given, so whoever installs the chart has to encode it.',
    advice,
  };
}

const isRefused = ({ value }: Flow): boolean => typeof value === 'string' && !decodeBase64(value);

function isPlain(value: Flow['value']): boolean {
  if (typeof value !== 'string') return typeof value === 'number' || value === true;
  if (!value || /^<.*>$|\$[{(]|\{\{|^(?:ref\+|vault:|ENC\[)/.test(value)) return false;
  const bytes = decodeBase64(value.trim());
  // Longer ones may be a key or a keystore.
  return !bytes || (value.length <= 20 && !value.endsWith('=') && !isUtf8(bytes));
}

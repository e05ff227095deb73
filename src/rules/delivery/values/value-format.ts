import { shownField } from '../../../manifests/field-names';
import { isMapping, textAt, type Value } from '../../../manifests/value';
import { decodeBase64 } from '../../../util/go/base64';
import { isFilledInLater } from '../../fields';
import type { Rule } from '../../rule';
import { isPlaceholder } from '../../secrets/credentials';
import { visibleAt } from './visible';

/** What is wrong with a value, completing "it ...". */
type FormatCheck = (text: string) => string | undefined;

/** Go's `encoding/pem` wants each marker on a line of its own. */
const pem =
  (label: string): FormatCheck =>
  (text) => {
    if (new RegExp(`^-----BEGIN [A-Z ]*${label}-----[ \\t]*\\r?$`, 'm').test(text) && /^-----END /m.test(text))
      return undefined;
    if (/-----BEGIN [A-Z ]+-----[ \t]*\r?\n/.test(text) && !text.includes(`${label}-----`))
      return `is PEM, but holds no ${label.toLowerCase()}`;
    if (text.includes('-----BEGIN ')) return 'is not PEM, since its markers are not on lines of their own';
    return decodeBase64(text.trim())?.includes('-----BEGIN ') ? 'is PEM that was encoded once too often' : 'is not PEM';
  };

function parsed(text: string): Value | undefined {
  try {
    return JSON.parse(text) as Value;
  } catch {
    return undefined;
  }
}

/** The API server refuses one that is not JSON, but only in a Secret of the Docker type. */
const dockerConfig =
  (isValidated: boolean): FormatCheck =>
  (text) => {
    const config = parsed(text);
    if (!isMapping(config)) return isValidated ? undefined : 'is not a JSON object';
    const isLegacy = Object.values(config).some((entry) => textAt(entry, 'auth') ?? textAt(entry, 'password'));
    return isLegacy && !config.auths ? 'lists its registries outside `auths`' : undefined;
  };

const tls = { 'tls.crt': pem('CERTIFICATE'), 'tls.key': pem('PRIVATE KEY') };

export const valueFormat: Rule = {
  id: 'value-format',
  summary: 'A TLS pair is not PEM, or a Docker config is not in the form that the kubelet reads',
  severity: 'warning',
  effect: 'wrong',
  kinds: ['Secret'],
  resource(resource, report) {
    const { type } = resource.value;
    const checks =
      type === 'kubernetes.io/tls'
        ? tls
        : { '.dockerconfigjson': dockerConfig(type === 'kubernetes.io/dockerconfigjson') };
    for (const [key, check] of Object.entries(checks)) {
      const { path, text } = visibleAt(resource, key) ?? {};
      if (!path || !text?.trim() || resource.partial) continue;
      const isStandIn = (each = '') => each.length < 200 && (isPlaceholder(each) || isFilledInLater(each));
      // Flux decrypts a value that is a whole SOPS file.
      if (isStandIn(text) || isStandIn(textAt(resource.value, ...path)) || text.includes('ENC[')) continue;
      // Nobody takes a short word for a certificate: it holds the place for what a controller writes.
      const fault = /^\w{1,8}$/.test(text) ? undefined : check(text);
      if (!fault) continue;
      report({
        site: resource.siteOf(path, 'key'),
        message: `${shownField(path)} of ${resource.title} ${fault}. The API server accepts it, but what reads the Secret cannot use it.`,
        advice: `Put the whole ${checks === tls ? 'PEM' : '`config.json`'} file under \`stringData\`, or encode it once for \`data\`.`,
      });
    }
  },
};

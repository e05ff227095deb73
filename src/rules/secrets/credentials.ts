/** Names of keys that hold a credential, by their last word. */
const credentialKey =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|secret[-_.]?access|secret|private|encryption|signing|license|master|client)[-_.]?key|credentials?|salt)$/i;

/** Names of keys that hold a setting or something public, by their last word. */
const settingKey = new RegExp(
  `(?:^|[-_.])(?:${[
    'user|login|email|account|role|owner|org|organization|team|tenant|project|app|client|id|ids|name|names|username|title',
    'host|hosts|hostname|port|server|address|addr|ip|domain|url|uri|endpoint|issuer|proxy|registry|repo|repository',
    'database|db|dbname|schema|bucket|namespace|region|zone|location|cluster|env|environment|path|dir|file|channel',
    'type|kind|mode|method|provider|driver|engine|protocol|scheme|format|version|level|scope|scopes|sslmode|tz|timezone',
    'enabled|timeout|interval|size|crt|cert|certificate|ca|pub|public[-_]?key',
  ].join('|')})$`,
  'i',
);

/** Left for a person or a tool to fill in. */
const placeholder = new RegExp(
  [
    String.raw`\$\{[^}]*\}|\$\([^)]*\)|\{\{|<%|^\$[\w/:.-]+$|^<[^\n]*>$|^\[[^\n]*\]$|^(__|@@?|%%?|#\{)[\w.-]+(__|@@?|%%?|\}#?)$`,
    String.raw`^(ENC\[|vault:|ref\+\w+:|op://|sm://|secretref\+)`,
    '(change|replace|fill|override|overwrite|patch|update)[-_ ]?(me|this|it|with|in|d)',
    'placeholder|redacted|dummy|example|sample|not[-_ ]?(a[-_ ])?(real|set|used|secret)|set[-_ ]?(in|by|me)|to[-_ ]be[-_ ]',
    String.raw`(^|[^a-z\d])(your|todo|tbd|fixme|fake|insert|unused)([^a-z\d]|$)|[-_ ]here$`,
    // An instruction to the reader.
    String.raw`^(please|enter|paste|put|add|set|use|get|copy|run|see|ask|generated?|create|provide|base64|must|should|will|this|the|managed|populated)\b\S* \S+`,
    // Well-known dummies.
    String.raw`^(my|some|a|the|test|super|top|very|default|dev|local|demo)?[-_ ]?(secret|pass|passwd|password|token|api[-_ ]?key|key|value)([-_ ]?(key|value|password|token))?[-_ ]?(1|12|123|1234)?$`,
    String.raw`^(admin|root|guest|user|foo|bar|baz|foobar|qwerty|hunter2|s3cr3t|p@ssw0rd|letmein|minioadmin|minio123|postgres|abc123|abcd?(ef)?|1234(5|56|5678|567890?)?|demo)$`,
    String.raw`^([x*.?_-]+|test|none|null|nil|empty|unset|n/a|\{\s*\}|""|'')$`,
  ].join('|'),
  'i',
);

const privateKey =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)+(?:[\w-]+:.*\s+){0,4}[A-Za-z\d+/]{16}|AGE-SECRET-KEY-1\w{8}/;
const publicMaterial =
  /^-----BEGIN [A-Z ]*(?:CERTIFICATE|PUBLIC KEY)|^(?:\S+ )?(?:ssh-\w+|ecdsa-\S+) AAAA|^AKIA[A-Z\d]{16}$/;
const url = /^[a-z][a-z\d+.:-]{0,30}:\/\/|^git@/i;
const passwordInUrl = /:\/\/[^\s/:@]{0,256}:([^\s/@]{1,256})@/g;
/** `password: value`, `token=value` or `"auth": "value"` in a file of settings. */
const assignment =
  /(?:pass(?:word|wd)?|secret|token|(?:api|secret[-_]?access|secret)[-_]?key|"auth")["']?[ \t]{0,8}[:=][ \t]{0,8}["']?([^\s"',;&]{1,256})/gi;

export const isPlaceholder = (text: string): boolean => placeholder.test(text);

const isLiteral = (text: string): boolean =>
  text !== '' && !isPlaceholder(text) && !/^(?:true|false|[|>][-+]?|[{[])$/i.test(text);

const holdsLiteral = (text: string, pattern: RegExp): boolean =>
  Array.from(text.matchAll(pattern), ([, value = '']) => value).some(
    (value) => isLiteral(value) && !/^[$<%]/.test(value),
  );

/** An address, a duration, a quantity or `name=value`. */
const settingValue =
  /^[\w.+-]{1,64}@[\w.-]+\.[a-z]+$|^[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){2,8}(?::\d+)?$|^(?:\d{1,6}[a-zA-Z]{1,2}){1,3}$|^[\w.-]{1,128}=[^=]/;

const looksRandom = (text: string): boolean =>
  text.length >= 6 && /[a-z]/i.test(text) && (/\d/.test(text) || /^\S{20,}$/.test(text)) && !settingValue.test(text);

/**
 * Whether a value is a secret, and not a placeholder, something public or a setting. Without a `key`, its field is meant
 * for one. Under a key that is not named like a credential it has to look like one, and in a `mixed` field never counts.
 */
export function isCredential(value: string, key: string | undefined, mixed: boolean): boolean {
  if (mixed && (value.includes('{{') || value.includes('<%'))) return false;
  if (privateKey.test(value)) return true;
  // Some of the patterns below would take quadratic time on a whole file.
  const text = value.trim().slice(0, 16_384);
  if (text.startsWith('-----BEGIN') || publicMaterial.test(text)) return false;
  const isNamed = key === undefined || credentialKey.test(key);
  const isDocument = !text.includes('\uFFFD') && (text.includes('\n') || /^\{\s*"/.test(text));
  if (isDocument || url.test(text)) {
    const isWebhook = !isDocument && /hook/i.test(key ?? '') && /\/[\w-]{20}/.test(text) && isLiteral(text);
    return isWebhook || holdsLiteral(text, passwordInUrl) || holdsLiteral(text, assignment);
  }
  if (!isLiteral(text)) return false;
  if (isNamed || holdsLiteral(text, assignment)) return true;
  return !mixed && looksRandom(text) && !settingKey.test(key.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));
}

// The string formats that the API server enforces, as kube-openapi's strfmt package checks them.
import { isIP, isIPv4, isIPv6 } from 'node:net';
import { decodeBase64 } from '../util/go/base64';
import { isDuration } from '../util/go/duration';

interface StringFormat {
  readonly test: (text: string) => boolean;
  /** Completes "must be". */
  readonly description: string;
}

const matching = (pattern: RegExp, description: string): StringFormat => ({
  test: (text) => pattern.test(text),
  description,
});

function isDate(text: string): boolean {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? new Date(text) : undefined;
  return date?.getUTCDate() === Number(text.slice(8));
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[-+]\d\d:\d\d)$/.test(time);
}

/** Stricter than `date-time`: this is how Go parses the times in `metadata`. */
const isGoTime = (text: string): boolean =>
  isDate(text.slice(0, 10)) &&
  /^T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/.test(text.slice(10));

const spelledDuration = /\d\s*(?:(?:[nuµm]?s|m|hr?|d|wk?)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;

const withoutLeadingZeros = (address: string): string => address.replace(/(?<![\da-f])0+(?=[\da-f])/gi, '');

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/%]+)\/(\d+)$/.exec(text) ?? [];
  const version = isIP(withoutLeadingZeros(address));
  return version !== 0 && Number(bits) <= (version === 4 ? 32 : 128);
}

const uuid = (version: string, variant: string): StringFormat =>
  matching(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
    'a UUID',
  );

const label = '[a-z\\d](?:[-a-z\\d]*[a-z\\d])?';
const [labelPattern, subdomainPattern] = [new RegExp(`^${label}$`), new RegExp(`^${label}(?:\\.${label})*$`)];

export const dnsLabel: StringFormat = {
  test: (text) => text.length <= 63 && labelPattern.test(text),
  description: 'at most 63 lower-case letters, digits and `-`, with a letter or digit at each end',
};

export const dnsSubdomain: StringFormat = {
  test: (text) => text.length <= 253 && subdomainPattern.test(text),
  description:
    'at most 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end and around each dot',
};

const aTime = 'a time such as 2024-05-01T10:00:00Z';

// `uri`, `email` and `hostname` take more than Go's parsers do, so that they never refuse what the server accepts.
const formats = new Map<string, StringFormat>(
  Object.entries({
    byte: {
      test: (text) => /^[^\r\n]+$/.test(text) && decodeBase64(text) !== undefined,
      description: 'padded base64 on one line, and not empty',
    },
    date: { test: isDate, description: 'a date such as 2024-05-01' },
    datetime: { test: isDateTime, description: aTime },
    gotime: { test: isGoTime, description: aTime },
    duration: {
      test: (text) => isDuration(text) || spelledDuration.test(text),
      description: 'a duration such as 1h30m',
    },
    uri: matching(
      /^(?:\*$|\/|[a-z][a-z\d+.-]*:(?!\/\/[^/?@]* [^/?@]*(?:[/?]|$)))[^\p{Cc}]*$/iu,
      'an absolute URI or path',
    ),
    email: matching(/^[^@]+@.*[^@.]$/s, 'an email address'),
    hostname: matching(/^[\p{L}\p{S}\d][\p{L}\p{S}\d.-]{0,254}$(?<!\.|\.\..*)/u, 'a host name'),
    ipv4: {
      test: (text) => text.includes('.') && (isIPv4(withoutLeadingZeros(text)) || isIPv6(text)),
      description: 'an IPv4 address',
    },
    ipv6: { test: (text) => isIPv6(text) && !text.includes('%'), description: 'an IPv6 address' },
    cidr: { test: isCidr, description: 'an address range such as 10.0.0.0/8' },
    mac: matching(
      /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1){4}(?:(?:[\da-f]{2}\1){2}|(?:[\da-f]{2}\1){14})?[\da-f]{2}|[\da-f]{4}(?:\.[\da-f]{4}){2,9})$/i,
      'a MAC address',
    ),
    uuid: uuid('[\\da-f]', '[\\da-f]'),
    uuid3: uuid('3', '[\\da-f]'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
    bsonobjectid: matching(/^[\da-f]{24}$/i, '24 hexadecimal digits'),
    hexcolor: matching(/^#?(?:[\da-f]{3}){1,2}$/i, 'a colour such as #ff0000'),
    k8sshortname: dnsLabel,
    k8slongname: dnsSubdomain,
  } satisfies Record<string, StringFormat>),
);

/** The server ignores dashes in a format's name, and formats that it does not know. */
export const formatNamed = (name: string | undefined): StringFormat | undefined =>
  formats.get(name?.replaceAll('-', '') ?? '');

/** A Go type, as far as it decides whether a call fails. */
export type GoType =
  | 'any'
  | 'string'
  | 'int'
  | 'int64'
  | 'float'
  | 'bool'
  | 'time'
  | 'bytes'
  /** `map[string]any`, and `map[string]string`. */
  | 'dict'
  | 'stringMap'
  /** `[]any`, and `[]string`. */
  | 'list'
  | 'strings';

/** A `slice` takes any kind of list. A `regexp` is a string that has to compile. */
export type Parameter = GoType | 'slice' | 'regexp';

export interface Signature {
  readonly fixed: readonly Parameter[];
  /** What any further arguments are. */
  readonly rest?: Parameter;
  readonly result: GoType;
}

export type Signatures = ReadonlyMap<string, Signature>;

const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** From the names of the functions under each signature, which is written `string any... -> string`. */
export function signaturesOf(table: Readonly<Record<string, string>>): Signatures {
  return new Map(
    Object.entries(table).flatMap(([written, names]) => {
      const [parameters = '', result = ''] = written.split('->');
      const fixed = words(parameters);
      const rest = fixed.at(-1)?.endsWith('...') ? fixed.pop()?.slice(0, -3) : undefined;
      const signature = { fixed, rest, result: result.trim() } as Signature;
      return words(names).map((name) => [name, signature] as const);
    }),
  );
}

/** What every Go template may call. */
export const builtInFunctions = signaturesOf({
  'any any... -> any': 'and or call index slice',
  'any any any... -> bool': 'eq',
  'any any -> bool': 'ne lt le gt ge',
  'any -> bool': 'not',
  'any -> int': 'len',
  'any... -> string': 'html js print println urlquery',
  'string any... -> string': 'printf',
});

/** Sprig 3.3 (`functions.go`), less the functions that read the host. Its `slice` replaces Go's. */
export const sprigFunctions = signaturesOf({
  '-> string': 'hello uuidv4',
  '-> time': 'now',
  'string -> string': `adler32sum b32dec b32enc b64dec b64enc base bcrypt camelcase clean dir ext fail genPrivateKey
    initials kebabcase lower nospace osBase osClean osDir osExt regexQuoteMeta sha1sum sha256sum sha512sum shuffle
    snakecase swapcase title trim untitle upper`,
  'string -> bool': 'isAbs osIsAbs',
  'string -> int': 'atoi',
  'string -> dict': 'urlParse',
  'string -> any': 'fromJson mustFromJson semver',
  'string string -> string': 'decryptAES encryptAES htpasswd trimAll trimPrefix trimSuffix trimall',
  'string string -> bool': 'contains hasPrefix hasSuffix regexMatch semverCompare',
  'string string -> time': 'mustToDate toDate',
  'string string -> stringMap': 'split',
  'string string -> strings': 'splitList',
  'string string -> any': 'buildCustomCert',
  'string string string -> string': 'replace',
  'string string int -> string': 'plural',
  'string int string -> stringMap': 'splitn',
  'string any -> string': 'date join',
  'string any -> bool': 'kindIs typeIs typeIsLike',
  'string any string -> string': 'dateInZone date_in_zone',
  'string time -> time': 'dateModify date_modify mustDateModify must_date_modify',
  'string dict... -> list': 'pluck',
  'string int -> any': 'genCA',
  'string int string -> any': 'genCAWithKey',
  'string list list int -> any': 'genSelfSignedCert',
  'string list list int any -> any': 'genSelfSignedCertWithKey genSignedCert',
  'string list list int any string -> any': 'genSignedCertWithKey',
  'regexp string -> bool': 'mustRegexMatch',
  'regexp string -> string': 'mustRegexFind regexFind',
  'regexp string string -> string':
    'mustRegexReplaceAll mustRegexReplaceAllLiteral regexReplaceAll regexReplaceAllLiteral',
  'regexp string int -> strings': 'mustRegexFindAll mustRegexSplit regexFindAll regexSplit',
  'int -> string': 'randAlpha randAlphaNum randAscii randBytes randNumeric',
  'int -> any': 'until',
  'int... -> string': 'seq',
  'int int -> int': 'randInt',
  'int int int -> any': 'untilStep',
  'int string -> string': 'abbrev indent nindent repeat trunc wrap',
  'int int string -> string': 'abbrevboth substr',
  'int string string -> string': 'wrapWith',
  'int slice -> any': 'chunk mustChunk',
  'time -> string': 'unixEpoch',
  'dict -> list': 'values',
  'dict -> string': 'urlJoin',
  'dict... -> strings': 'keys',
  'dict string -> any': 'get',
  'dict string -> bool': 'hasKey',
  'dict string -> dict': 'unset',
  'dict string any -> dict': 'set',
  'dict string... -> dict': 'omit pick',
  'dict dict... -> any': 'merge mergeOverwrite mustMerge mustMergeOverwrite',
  'slice -> any': 'first last mustFirst mustLast',
  'slice -> list': 'compact initial mustCompact mustInitial mustRest mustReverse mustUniq rest reverse uniq',
  'slice... -> any': 'concat',
  'slice any -> list': 'append mustAppend mustPrepend mustPush prepend push',
  'slice any... -> list': 'mustWithout without',
  'slice any... -> any': 'mustSlice slice',
  'any slice -> bool': 'has mustHas',
  'any -> string': `ago duration durationRound htmlDate kindOf mustToJson mustToPrettyJson mustToRawJson toJson
    toPrettyJson toRawJson toString typeOf`,
  'any -> bool': 'empty',
  'any -> int': 'int',
  'any -> int64': 'add1 int64 toDecimal',
  'any -> float': 'add1f ceil float64 floor',
  'any -> strings': 'sortAlpha toStrings',
  'any -> any': 'deepCopy mustDeepCopy',
  'any string -> string': 'htmlDateInZone',
  'any string string string string -> string': 'derivePassword',
  'any int any... -> float': 'round',
  'any any -> int64': 'div mod sub',
  'any any -> bool': 'deepEqual',
  'any any bool -> any': 'ternary',
  'any any any any... -> any': 'dig',
  'any any... -> any': 'default',
  'any any... -> int64': 'biggest max min mul',
  'any any... -> float': 'divf maxf minf mulf subf',
  'any... -> string': 'cat quote squote',
  'any... -> bool': 'all any',
  'any... -> int64': 'add',
  'any... -> float': 'addf',
  'any... -> list': 'list tuple',
  'any... -> dict': 'dict',
  'any... -> any': 'coalesce',
});

/** The functions of Sprig that read the operator's own surroundings, which each operator allows or not. */
export const hostFunctions = signaturesOf({ 'string -> string': 'env expandenv getHostByName' });

/** What Helm adds to Sprig, which people carry over into an operator's templates. */
export const helmFunctions = words('fromJsonArray fromYaml fromYamlArray include lookup required toToml toYaml tpl');

import type { FieldSite, Part } from '../../../manifests/document';
import { isMapping, lacks, type Path, type Value, valueAt } from '../../../manifests/value';
import { readNestedYaml } from '../../../manifests/yaml/read-yaml';
import { isFilledInLater } from '../../../rules/fields';
import type { Severity } from '../../../rules/rule';

/** A value in `parameters`, or in the YAML inside one of them, with its place. */
export class ParameterField {
  constructor(
    readonly value: Value | undefined,
    private readonly locate: (path: Path, part?: Part) => FieldSite,
    /** The AWS provider reads keys in any case. */
    private readonly ignoresCase = false,
  ) {}

  site(part?: Part): FieldSite {
    return this.locate([], part);
  }

  get keys(): string[] {
    return isMapping(this.value) ? Object.keys(this.value) : [];
  }

  at(step: string | number): ParameterField {
    const written = this.#spelling(step);
    return new ParameterField(
      valueAt(this.value, written),
      (path, part) => this.locate([written, ...path], part),
      this.ignoresCase,
    );
  }

  get items(): ParameterField[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  /** The text under a key: empty when there is none, undefined when it is not known. */
  text(key: string): string | undefined {
    const written = this.#spelling(key);
    const value = valueAt(this.value, written);
    if (value === undefined || value === null) return lacks(this.value, written) ? '' : undefined;
    return typeof value === 'object' || isFilledInLater(String(value)) ? undefined : String(value).trim();
  }

  /** Those of its keys that the provider passes over. */
  keysOutside(known: readonly string[]): string[] {
    const read = new Set(known.map((key) => this.#spelling(key)));
    return this.keys.filter((key) => !read.has(key));
  }

  /** The YAML that it holds as text, or the fault that keeps it from being read. */
  parsed(ignoresCase = false): ParameterField | ParameterFault {
    const { documents, flaws } = readNestedYaml(this.site(), typeof this.value === 'string' ? this.value : '');
    const [document] = documents;
    if (document) return new ParameterField(document.value, (path, part) => ({ document, path, part }), ignoresCase);
    const [flaw] = flaws;
    return flaw
      ? fault(this, 'holds text that is not valid YAML', 'Correct the YAML inside the string.')
      : new ParameterField(undefined, this.locate);
  }

  #spelling<Step extends string | number>(step: Step): Step | string {
    if (!this.ignoresCase || typeof step !== 'string') return step;
    return this.keys.find((key) => key.toLowerCase() === step.toLowerCase()) ?? step;
  }
}

/** Something that fails the mount. */
export interface ParameterFault {
  readonly site: FieldSite;
  /** Completes "SecretProviderClass db ...". */
  readonly what: string;
  readonly advice: string;
  readonly severity?: Severity;
}

export const fault = (field: ParameterField, what: string, advice: string): ParameterFault => ({
  site: field.site('key'),
  what,
  advice,
});

/** A fault for each of `keys` that a parameter list or an object certainly lacks. */
export const requiring = (field: ParameterField, holder: string, ...keys: readonly string[]): ParameterFault[] =>
  keys
    .filter((key) => field.text(key) === '')
    .map((key) => fault(field.at(key), `has ${holder}no \`${key}\``, `Set \`${key}\`.`));

/** A fault for each field whose text an earlier one has. */
export function repeats(fields: readonly ParameterField[], key: string): ParameterFault[] {
  const seen = new Set<string>();
  return fields.flatMap((field) => {
    const text = field.text(key);
    if (!text) return [];
    const isRepeat = seen.has(text);
    seen.add(text);
    return isRepeat
      ? fault(field.at(key), `has the \`${key}\` \`${text}\` twice`, 'Give each object its own file name.')
      : [];
  });
}

/** The text under one key, or under another if that is not set. */
export const firstText = (field: ParameterField, preferred: string, fallback: string): string | undefined =>
  field.text(preferred) === '' ? field.text(fallback) : field.text(preferred);

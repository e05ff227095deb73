import type { Document, Site } from './document';
import type { Manifest } from './manifest';
import { listAt, mappingAt, type Path, Unknown, type Value, valueAt } from './value';
import { readNestedYaml } from './yaml/read-yaml';

const noSteps: Path = [];

/** A value that knows where it, and each value inside it, was written. */
export class Field {
  constructor(
    readonly value: Value | undefined,
    /** Says where a path from this field was written. Few fields are ever asked, so none keeps its own path. */
    private readonly origin: Field | ((path: Path) => Site),
    private readonly steps: Path = noSteps,
  ) {}

  static of(manifest: Manifest): Field {
    return new Field(manifest.value, (path) => manifest.siteOf(path));
  }

  static in(document: Document): Field {
    return new Field(document.value, (path) => ({ document, path }));
  }

  at(...path: Path): Field {
    return new Field(valueAt(this.value, ...path), this, path);
  }

  /** Another value, derived from this one and so written in the same place. */
  as(value: Value | undefined): Field {
    return new Field(value, () => this.site);
  }

  /** This value nested in mappings, as `--set a.b=value` means it. */
  under(keys: readonly string[]): Field {
    return this.as(keys.reduceRight<Value>((inner, key) => ({ [key]: inner }), this.value ?? null));
  }

  /** The same layout with other content, such as a template with its parameters filled in. */
  withValue(value: Value): Field {
    return new Field(value, this);
  }

  get site(): Site {
    return this.#siteOf(noSteps);
  }

  #siteOf(path: Path): Site {
    const whole = [...this.steps, ...path];
    return this.origin instanceof Field ? this.origin.#siteOf(whole) : this.origin(whole);
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null && this.value !== '';
  }

  /** A known scalar as text. */
  get text(): string | undefined {
    const { value } = this;
    return this.isSet && typeof value !== 'object' ? String(value) : undefined;
  }

  /** The text, or how an unknown value is spelt. */
  get spelling(): string | undefined {
    return this.value instanceof Unknown ? this.value.text : this.text;
  }

  /** Takes `"true"` too, since values set on a command line are text. */
  get flag(): boolean | undefined {
    const { text } = this;
    return text === 'true' || text === 'false' ? text === 'true' : undefined;
  }

  get items(): Field[] {
    return listAt(this.value).map((_, index) => this.at(index));
  }

  get texts(): string[] {
    return this.items.flatMap((item) => item.text ?? []);
  }

  get entries(): [string, Field][] {
    return Object.keys(mappingAt(this.value)).map((key) => [key, this.at(key)]);
  }

  /** The YAML that this field holds as text; any other value as it is. */
  get parsed(): Field {
    const { spelling } = this;
    if (spelling === undefined || (this.value instanceof Unknown && this.value.source !== 'variable')) return this;
    const { site } = this;
    const document = 'document' in site ? readNestedYaml(site, spelling).documents[0] : undefined;
    return document ? Field.in(document) : this.unknown;
  }

  /** Stands for content that this field names but that cannot be read. */
  get unknown(): Field {
    return this.as(new Unknown('variable', ''));
  }
}

export const firstSet = (...fields: readonly Field[]): Field | undefined => fields.find((field) => field.isSet);

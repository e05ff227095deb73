import { CORE_SCHEMA, EVENT_ID, getScalarValue, load, mergeTag, parseEvents, YAMLException } from 'js-yaml';
import type { SourceFile } from '../../tree/source-file';
import type { Document, FieldSite, Flaw, Part, Reading, YamlSource } from '../document';
import type { Path, Value } from '../value';

const schema = CORE_SCHEMA.withTags(mergeTag);

export class YamlDocument implements Document {
  constructor(
    readonly file: SourceFile,
    readonly value: Value,
    readonly form: Document['form'],
    readonly yaml: YamlSource,
    readonly conditional = false,
  ) {}

  offsetOf(path: Path, part: Part): number {
    const { text, offset, prefix } = this.yaml;
    const events = parseEvents(text, {});
    const skip = (from: number): number => {
      let depth = 0;
      do {
        const type = events[from++]?.type;
        if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
        else if (type === EVENT_ID.POP || type === undefined) depth--;
      } while (depth > 0);
      return from;
    };
    const startOf = (at: number): number => {
      const event = events[at];
      return event && 'valueStart' in event ? event.valueStart : event && 'start' in event ? event.start : -1;
    };
    let [at, key] = [1, -1];
    for (const step of [...prefix, ...path]) {
      const inMapping = events[at]?.type === EVENT_ID.MAPPING;
      if (!inMapping && events[at]?.type !== EVENT_ID.SEQUENCE) break;
      let child = at + 1;
      for (let index = 0; events[child]?.type !== EVENT_ID.POP; index++) {
        const event = events[child];
        if (inMapping ? event?.type === EVENT_ID.SCALAR && getScalarValue(text, event) === step : index === step) break;
        child = inMapping ? skip(skip(child)) : skip(child);
      }
      if (events[child]?.type === EVENT_ID.POP) break;
      [key, at] = inMapping ? [child, skip(child)] : [child, child];
    }
    const onKey = key >= 0 && (part === 'key' || events[at]?.type !== EVENT_ID.SCALAR || startOf(at) < 0);
    return offset + Math.max(0, startOf(onKey ? key : at));
  }
}

/** Reads YAML or JSON as kubectl does. `text` stands at `offset` in the file, and is the file's own unless masked. */
export function readYaml(file: SourceFile, text = file.text, offset = 0, form: Document['form'] = 'plain'): Reading {
  const documents: Document[] = [];
  const flaws: Flaw[] = [];
  for (const chunk of text.split(/^(?=---)/m)) {
    try {
      const value = (/^[^#\s-]|^\s*-\s|^\s+[^#\s]/m.test(chunk) ? load(chunk, { schema, json: true }) : null) as Value;
      if (value !== null) documents.push(new YamlDocument(file, value, form, { text: chunk, offset, prefix: [] }));
    } catch (error) {
      const position = error instanceof YAMLException ? (error.mark?.position ?? 0) : 0;
      flaws.push({ rule: 'invalid-yaml', site: { file, offset: offset + position }, message: 'It is not valid YAML.' });
    }
    offset += chunk.length;
  }
  return { documents, flaws, notChecked: [] };
}

/**
 * Reads the YAML held in a string field, such as an inline patch. Under a `|` block its documents have true positions
 * and can be edited; otherwise every position is the field's own.
 */
export function readNestedYaml(site: FieldSite, text: string): Reading {
  const reading = readYaml(site.document.file, text);
  const offsetOf = () => site.document.offsetOf(site.path, 'value');
  return {
    documents: reading.documents.map(({ file, value }) => ({ file, value, form: site.document.form, offsetOf })),
    flaws: reading.flaws.map((flaw) => ({ ...flaw, site })),
    notChecked: reading.notChecked,
  };
}

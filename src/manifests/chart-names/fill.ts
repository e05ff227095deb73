import { cached, groupBy, unique } from '../../util/collections';
import { actionsIn, BrokenTemplate } from '../../util/go/template-actions';
import { Manifest } from '../manifest';
import { mapScalars } from '../rewrite';
import { type Mapping, mappingAt, type Path, Unknown, type Value } from '../value';
import type { Visit } from './dry-run';

const nameField = /^(?:name|namespace|secretKey|secretProviderClass)$|(?:secrets?(?:name|ref)?|issuer)$/i;
/** Whatever their keys are called, these hold values. */
const holdsValues = /^(?:data|stringData|encryptedData|templates|labels)$/;

/** Only names are filled in. Other fields may hold secret values, and their types depend on quotes that we drop. */
function holdsName(path: Path): boolean {
  const [parent, field] = [String(path.at(-2)), String(path.at(-1))];
  if (field === 'key' || field === 'kind') return /(?:key|secret|store|issuer)Ref$/i.test(parent);
  return nameField.test(field) && !holdsValues.test(parent);
}

/** A name that YAML reads as text, with or without quotes. */
const plainName = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w.-]{0,252}$/i;

function filledIn(written: Unknown, visits: readonly Visit[]): Value {
  let [text, at] = ['', 0];
  try {
    for (const action of actionsIn(written.text)) {
      const [printed, ...others] = unique(
        visits.flatMap((visit) => (visit.action.written === action.written ? visit.printed() : [])),
      );
      if (typeof printed !== 'string' || others.length) return written;
      text += written.text.slice(at, action.offset) + printed;
      at = action.end;
    }
  } catch (error) {
    if (error instanceof BrokenTemplate) return written;
    throw error;
  }
  text = (text + written.text.slice(at)).trim();
  return at && plainName.test(text) ? text : written;
}

const isTemplatedName = (scalar: Value, path: Path): scalar is Unknown =>
  scalar instanceof Unknown && scalar.source === 'helm' && holdsName(path);

export function hasTemplatedNames({ value }: Manifest): boolean {
  let found = false;
  mapScalars(value, (scalar, path) => {
    found ||= isTemplatedName(scalar, path);
    return scalar;
  });
  return found;
}

/** The same names give the same value, which is how base and head know an object to be unchanged. */
const fillings = new WeakMap<Mapping, Map<string, Mapping>>();

/** The manifest with the names that these visits print, where they agree. */
export function withNames(manifest: Manifest, visits: readonly Visit[]): Manifest {
  const { document, value, build, partial, unlisted } = manifest;
  const names: string[] = [];
  const filled = mapScalars(value, (scalar, path) => {
    if (!isTemplatedName(scalar, path)) return scalar;
    const name = filledIn(scalar, visits);
    names.push(typeof name === 'string' ? name : '');
    return name;
  });
  if (filled === value) return manifest;
  const known = cached(fillings, value, () => new Map<string, Mapping>());
  const shared = cached(known, names.join(), () => mappingAt(filled));
  return new Manifest(document, shared, build, partial, unlisted);
}

/** The visits to a document's actions, for each time that a `range` around the whole of it prints it. */
export function printingsOf({ document }: Manifest, visits: readonly Visit[]): Visit[][] {
  const { offset = 0, text = '' } = document.yaml ?? {};
  const own = visits.filter(({ action }) => action.offset >= offset && action.offset < offset + text.length);
  if (!own.some(({ turns }) => turns.length)) return [own];
  const kindAt = document.offsetOf(['kind'], 'key');
  const around = ({ turns }: Visit) => turns.filter(({ range }) => range.offset < kindAt && kindAt < range.end);
  const depth = own.reduce((most, visit) => Math.max(most, around(visit).length), 0);
  const inside = own.filter((visit) => around(visit).length === depth);
  return [
    ...groupBy(inside, (visit) =>
      around(visit)
        .map(({ index }) => index)
        .join(),
    ).values(),
  ];
}

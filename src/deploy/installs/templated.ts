import { Field } from '../../manifests/field';
import { Manifest, manifestOf } from '../../manifests/manifest';
import { withPlaceholders } from '../../manifests/placeholders';
import { mapScalars } from '../../manifests/rewrite';
import { mappingAt, Unknown } from '../../manifests/value';
import { readYaml } from '../../manifests/yaml/read-yaml';
import { perFile } from '../../tree/source-file';

export const isJinja = (path: string): boolean => /\.(?:j2|jinja2?)(?:\.ya?ml)?$/i.test(path);

/** A Jinja template with its statements blanked and its expressions unknown. Enough to read a version that is spelt out. */
export const jinjaManifestsIn = perFile((file): readonly Manifest[] => {
  const blank = (text: string) => text.replace(/[^\n]/g, ' ');
  const text = file.text
    .replace(/\{%.*?%\}|\{#.*?#\}/gs, blank)
    .replace(/\{\{[^\n]*?\}\}/g, (written) => `$(${'X'.repeat(written.length - 3)})`);
  return readYaml(file, text).documents.flatMap((document) => manifestOf(withPlaceholders(document)) ?? []);
});

// https://fluxoperator.dev/docs/crd/resourceset/#inputs-configuration
const input = /<<-?\s*inputs\.([\w.]+)(?:\s*\|\s*(?:s?quote|toString))*\s*-?>>/g;

/** The objects of a Flux Operator ResourceSet, once for each of its inputs. */
export function resourcesOfSet(set: Manifest): { manifest: Manifest; field: Field }[] {
  const spec = Field.of(set).at('spec');
  const inputs = spec.at('inputs').items;
  return (inputs.length ? inputs : [spec.at('inputs')]).flatMap((given) =>
    spec.at('resources').items.map((resource) => {
      const named = (name = '') => given.at(...name.split('.'));
      const value = mapScalars(resource.value ?? null, (scalar) => {
        if (typeof scalar !== 'string' || !scalar.includes('<<')) return scalar;
        const text = scalar.replace(input, (written, name: string) => named(name).spelling ?? written);
        return /<<|\$\{/.test(text) ? new Unknown('variable', text) : text;
      });
      // A value that comes from an input is edited there.
      const field = new Field(value, (path) => {
        const written = resource.at(...path);
        const [use] = written.text?.matchAll(input) ?? [];
        return (use && named(use[1]).isSet ? named(use[1]) : written).site;
      });
      return { manifest: new Manifest(set.document, mappingAt(value), set.build), field };
    }),
  );
}

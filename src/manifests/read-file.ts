import { lazy } from '../util/collections';
import { perFile, type SourceFile, type Tree } from '../tree/source-file';
import { isTestData } from './assertions';
import { type Document, type Reading, unread } from './document';
import { embeddedIn } from './embedded';
import { chartOf } from './helm/charts';
import { readTemplate } from './helm/read-template';
import { allowingForTemplates, readNamedTemplate } from './other-templates';
import { mayHavePlaceholders, readWithPlaceholders } from './placeholders';
import { asDecrypted } from './sops';
import { loadersIn, readLoaded } from './terraform/loaded';
import { isTerraform, needsHcl, readTerraform } from './terraform/read-terraform';
import { readYaml } from './yaml/read-yaml';

export interface ReadingSettings {
  /** The input is final: nothing in it is a placeholder or a patch. */
  readonly rendered: boolean;
  /** Objects of these API groups reach the cluster encrypted, so their `sops` block and ciphertext are plain fields. */
  readonly groupsAppliedEncrypted: ReadonlySet<string>;
}

/** How a file is read. It depends on the files around it, so it can differ between base and head. */
type Mode = 'final' | 'terraform' | 'terraform-json' | 'helm' | 'test' | 'plain';

const lastReading = perFile<{ mode?: Mode; groups?: string; reading?: Reading }>(() => ({}));
const hclParser = lazy(async () => (await import('./terraform/parser')).loadHclParser());

/** Picks the reader for each file of a tree. It may load parsers that the tree needs, and only those. */
export async function readerFor(tree: Tree, settings: ReadingSettings): Promise<(file: SourceFile) => Reading> {
  const parse = [...tree.values()].some((file) => isTerraform(file.path) && needsHcl(file)) && (await hclParser());
  const groups = [...settings.groupsAppliedEncrypted].join();
  const readers: Record<Mode, (file: SourceFile) => Reading> = {
    final: readYaml,
    terraform: (file) => (parse ? readTerraform(file, parse) : unread()),
    'terraform-json': () => unread("Terraform's JSON syntax is not read"),
    helm: (file) => withEmbedded(file.text.includes('{{') ? readTemplate(file) : readPlain(file, 'helm', settings)),
    test: () => unread('it is part of a test, and is not deployed'),
    plain: (file) =>
      withEmbedded(readNamedTemplate(file) ?? allowingForTemplates(file, readPlain(file, 'plain', settings))),
  };

  function modeOf(path: string): Mode {
    if (isTerraform(path)) return 'terraform';
    if (path.endsWith('.tf.json')) return 'terraform-json';
    if (settings.rendered) return 'final';
    if (chartOf(path, tree) !== undefined) return 'helm';
    return isTestData(path, tree) ? 'test' : 'plain';
  }

  const read = (file: SourceFile): Reading => {
    const [mode, last] = [modeOf(file.path), lastReading(file)];
    if (last.reading && last.mode === mode && last.groups === groups) return last.reading;
    const reading = readers[mode](file);
    if (mode !== 'terraform' || parse) Object.assign(last, { mode, groups, reading });
    return reading;
  };
  if (!parse || settings.rendered) return read;
  const loaders = loadersIn(tree, read);
  return (file) => {
    const blocks = loaders.get(file.path);
    return blocks ? readLoaded(file, blocks) : read(file);
  };
}

function readPlain(file: SourceFile, form: Document['form'], { groupsAppliedEncrypted }: ReadingSettings): Reading {
  const { text } = file;
  const reading = mayHavePlaceholders(text) ? readWithPlaceholders(file, form) : readYaml(file, text, 0, form);
  if (!text.includes('ENC[')) return reading;
  return { ...reading, documents: reading.documents.map((each) => asDecrypted(each, groupsAppliedEncrypted)) };
}

function withEmbedded(reading: Reading): Reading {
  const embedded = reading.documents.flatMap(embeddedIn);
  if (!embedded.length) return reading;
  return { documents: [...reading.documents, ...embedded], flaws: reading.flaws, notChecked: reading.notChecked };
}

import { cached, unique } from '../../util/collections';

const spellings = {
  production: ['production', 'prod', 'prd'],
  staging: ['staging', 'stage', 'stg'],
  development: ['development', 'dev', 'develop'],
  test: ['test', 'testing', 'tst'],
  preproduction: ['preproduction', 'preprod'],
  nonproduction: ['nonproduction', 'nonprod'],
  sandbox: ['sandbox', 'sbx'],
  integration: ['integration'],
  qa: ['qa'],
  uat: ['uat'],
  canary: ['canary'],
};

const stages = new Map(Object.entries(spellings).flatMap(([stage, words]) => words.map((word) => [word, stage])));

/** Folder names that organise a repository without naming an environment. */
const plainWords = new Set(
  `. addons app applications apps argo argo-cd argocd base bases bootstrap charts cluster clusters common components
  config configs controllers core crds default deploy env environments envs flux flux-system gitops helm helmfile infra
  infrastructure k8s kubernetes kustomize manifests modules operators overlays platform releases rendered secrets
  services shared system templates terraform values yaml yml`.split(/\s+/),
);

const wordsBySegment = new Map<string, readonly string[]>();

// Thousands of paths are made of a few hundred segments.
const wordsInSegment = (segment: string): readonly string[] =>
  cached(wordsBySegment, segment, () =>
    segment
      .toLowerCase()
      .replace(/\b(pre|non)[-_]prod/g, '$1prod')
      .split(/[^a-z\d]+/)
      .map((word) => stages.get(word) ?? stages.get(word.replace(/\d+$/, '')) ?? word)
      .filter((word) => word && !plainWords.has(word)),
  );

/** The words of a name or path, with one spelling for each stage. */
export const wordsIn = (text: string): readonly string[] =>
  text.includes('/') ? text.split('/').flatMap(wordsInSegment) : wordsInSegment(text);

export const isStage = (word: string): boolean => stages.has(word);

export const isPlain = (segment: string): boolean => plainWords.has(segment);

const anyStage = new RegExp(`(?<![a-z])(?:${[...stages.keys()].join('|')})(?![a-z])`, 'i');

export const mayNameStage = (text: string): boolean => anyStage.test(text);

export const stagesIn = (text: string): string[] => (mayNameStage(text) ? unique(wordsIn(text).filter(isStage)) : []);

/** The stage that a folder or file is named after and nothing else: `prod` or `values-prod.yaml`, not `prod-db`. */
function stageNamed(segment: string): string | undefined {
  const words = wordsIn(segment.includes('.') ? segment.replace(/\.\w+$/, '') : segment);
  return words.length === 1 ? words.find(isStage) : undefined;
}

/** The stage that a name such as `shop-prod` or `eso.staging.yaml` ends in, as a list of none or one. */
export const endingStageOf = (name: string): string[] =>
  mayNameStage(name) ? wordsIn(name).slice(-1).filter(isStage) : [];

/** Folders such as `clusters/eu` in a path, each with the folder that lists them. */
export function environmentFoldersIn(path: string): { list: string; name: string }[] {
  if (!/(?:clusters|environments|envs?|overlays)\//.test(path)) return [];
  return Array.from(path.matchAll(/(?<=^|\/)(?:clusters|environments|envs?|overlays)\/(?=([^/]+))/g), (match) => ({
    list: path.slice(0, match.index + match[0].length),
    name: match[1] ?? '',
  })).filter(({ name }) => !isPlain(name) && !/^(?:_|all\b)/.test(name));
}

/** What a path says of the environment that it is for. */
export interface PathNames {
  /** Stages that a whole folder or file is named after. */
  readonly stages: readonly string[];
  readonly folders: readonly { list: string; name: string }[];
  /** Its words and whole segments. */
  readonly words: readonly string[];
}

const namesByPath = new Map<string, PathNames>();

function readNames(path: string): PathNames {
  const segments = path.split('/');
  const named: string[] = [];
  const words = [...segments];
  for (const segment of segments) {
    const stage = stageNamed(segment);
    if (stage) named.push(stage);
    for (const word of wordsInSegment(segment)) if (word !== segment) words.push(word);
  }
  return { stages: named, folders: environmentFoldersIn(path), words };
}

export const namesIn = (path: string): PathNames => cached(namesByPath, path, readNames);

/** `clusters/eu` for a directory in it. A stage may hold several clusters, so one further down counts only by itself. */
export function clusterFolderOf(directory: string): string | undefined {
  if (!directory.includes('clusters/')) return undefined;
  const folder = environmentFoldersIn(directory).find(({ list }) => list.endsWith('clusters/'));
  const path = folder && folder.list + folder.name;
  const below = path && directory.slice(path.length + 1).split('/')[0];
  return path && (!below || isPlain(below)) ? path : undefined;
}

import { unique } from '../../collections';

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

/** The words of a name or path, with one spelling for each stage. */
export const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\b(pre|non)[-_]prod/g, '$1prod')
    .split(/[^a-z\d]+/)
    .map((word) => stages.get(word) ?? stages.get(word.replace(/\d+$/, '')) ?? word)
    .filter((word) => word && !plainWords.has(word));

export const isStage = (word: string): boolean => stages.has(word);

export const isPlain = (segment: string): boolean => plainWords.has(segment);

const anyStage = new RegExp(`(?<![a-z])(?:${[...stages.keys()].join('|')})(?![a-z])`, 'i');

export const mayNameStage = (text: string): boolean => anyStage.test(text);

export const stagesIn = (text: string): string[] => (mayNameStage(text) ? unique(wordsIn(text).filter(isStage)) : []);

/** The stage that a folder or file is named after and nothing else: `prod` or `values-prod.yaml`, not `prod-db`. */
export function stageNamed(segment: string): string | undefined {
  const [word, ...rest] = wordsIn(segment.replace(/\.\w+$/, ''));
  return word && !rest.length && isStage(word) ? word : undefined;
}

/** The stage that a name such as `shop-prod` or `eso.staging.yaml` ends in, as a list of none or one. */
export const endingStageOf = (name: string): string[] =>
  mayNameStage(name) ? wordsIn(name).slice(-1).filter(isStage) : [];

/** Folders such as `clusters/eu` in a path, each with the folder that lists them. */
export function environmentFoldersIn(path: string): { list: string; name: string }[] {
  return Array.from(path.matchAll(/(?<=^|\/)(?:clusters|environments|envs?)\/(?=([^/]+))/g), (match) => ({
    list: path.slice(0, match.index + match[0].length),
    name: match[1] ?? '',
  })).filter(({ name }) => !isPlain(name) && !/^(?:_|all\b)/.test(name));
}

/** A cheap test that a path passes if it names a stage or has such a folder. */
export const mayNameEnvironment = (path: string): boolean => mayNameStage(path) || /clusters\/|env/.test(path);

/** `clusters/eu` for a directory in it. A stage may hold several clusters, so one further down counts only by itself. */
export function clusterFolderOf(directory: string): string | undefined {
  if (!directory.includes('clusters/')) return undefined;
  const folder = environmentFoldersIn(directory).find(({ list }) => list.endsWith('clusters/'));
  const path = folder && folder.list + folder.name;
  const below = path && directory.slice(path.length + 1).split('/')[0];
  return path && (!below || isPlain(below)) ? path : undefined;
}

import type { Applier } from '../../../deploy/gitops/applier';
import { generatorFilesOf } from '../../../manifests/kustomize/generator-inputs';
import { isSopsFile } from '../../../manifests/sops/encrypted-files';
import { lacks } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import { lazy } from '../../../util/collections';
import type { Problem, Reporter, Rule } from '../../rule';
import { encryptedObjectsIn } from './applied';

export const sopsNotDecrypted: Rule = {
  id: 'sops-not-decrypted',
  summary: 'Nothing decrypts a SOPS file where it is applied',
  severity: 'warning',
  effect: 'fails',
  tree(snapshot, report) {
    // A plugin of Argo CD can claim a folder by its files, without the Application naming it.
    const hasPlugins = lazy(() => snapshot.sources.filesContaining(/^\s*discover:/m).length > 0);
    const lackIn = (applier: Applier | undefined) => applier && lackOf(applier, hasPlugins);
    for (const { object, written } of encryptedObjectsIn(snapshot)) {
      const lack = lackIn(object.target.route[0]);
      if (!lack) continue;
      report({
        site: { document: written, path: ['sops'], part: 'key' },
        subject: object,
        message: `${object.kind ? object.title : 'This object'} is encrypted with SOPS, but ${lack.reason}. It is refused, or applied with the ciphertext for its values.`,
        cause: `A SOPS file is applied, but ${lack.reason}.`,
        advice: lack.advice,
        related: lack.related,
      });
    }
    reportGenerators(snapshot, report, lackIn);
    reportKsopsUnderFlux(snapshot, report);
  },
};

interface DecryptionLack extends Pick<Problem, 'advice' | 'related'> {
  /** Completes "..., but". */
  readonly reason: string;
}

function lackOf({ gitops, spec, source, name }: Applier, hasPlugins: () => boolean): DecryptionLack | undefined {
  const related = [{ site: name.site, message: 'This applies it.' }];
  if (gitops.tool === 'flux') {
    if (!lacks(spec.value, 'decryption', 'provider')) return undefined;
    return {
      reason: 'the Flux Kustomization that applies it has no `decryption`',
      advice: 'Set `spec.decryption` on that Kustomization. It does not inherit the one of its parent.',
      related,
    };
  }
  if (gitops.tool === 'helm') {
    const advice = "Apply it with a Flux Kustomization that has `decryption`, and not from the chart's templates.";
    return { reason: 'Helm does not decrypt the templates of a chart', advice, related };
  }
  if (!lacks(source?.value, 'plugin') || hasPlugins()) return undefined;
  return {
    reason: 'Argo CD does not decrypt, and its Application names no plugin',
    advice: 'Have KSOPS or another plugin read the file, or use an operator that decrypts in the cluster.',
    related,
  };
}

function reportGenerators(
  { sources, overlays, targets }: Snapshot,
  report: Reporter,
  lackIn: (applier: Applier | undefined) => DecryptionLack | undefined,
): void {
  const encrypted = new Map(
    [...overlays.kustomizations.values()].flatMap((kustomization) => {
      const inputs = generatorFilesOf(kustomization, 'secretGenerator').filter(({ path }) => {
        const file = sources.file(path);
        return file && isSopsFile(file);
      });
      return inputs.length ? [[kustomization.file.path, inputs] as const] : [];
    }),
  );
  if (!encrypted.size) return;
  const placed = targets.repository.kustomizations(['secretGenerator'], ({ path }) => encrypted.has(path));
  for (const { directory, location } of placed) {
    const [applier] = location.route;
    const lack = lackIn(applier);
    if (location.leftOut || (applier && !lack)) continue;
    for (const { site, path } of encrypted.get(overlays.kustomizations.get(directory)?.file.path ?? '') ?? []) {
      const reason = lack?.reason ?? 'Kustomize does not decrypt, and nothing here is seen to do so first';
      report({
        site,
        key: path,
        severity: lack ? 'warning' : 'notice',
        effect: 'wrong',
        message: `This \`secretGenerator\` reads a SOPS file, but ${reason}. The Secret gets the ciphertext for its values.`,
        advice: lack?.advice ?? "Use KSOPS, or apply the folder with Flux's `decryption`.",
        related: lack?.related,
      });
    }
  }
}

function reportKsopsUnderFlux({ overlays, resources }: Snapshot, report: Reporter): void {
  for (const resource of overlays.decrypted.size ? resources : []) {
    const [applier] = resource.target.route;
    if (applier?.gitops.tool !== 'flux' || !resource.build || !overlays.decrypted.has(resource.file)) continue;
    report({
      site: resource.siteOf(['kind']),
      subject: resource,
      message: `KSOPS is to decrypt ${resource.title}, but Flux runs no Kustomize plugin, so the build fails.`,
      advice: 'List the file under `resources`, and set `decryption` on the Flux Kustomization.',
      related: [{ site: applier.name.site, message: 'This applies it.' }],
    });
  }
}

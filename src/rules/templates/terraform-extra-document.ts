import { manifestOf } from '../../manifests/manifest';
import { holderOf } from '../../manifests/terraform/read-terraform';
import type { Rule } from '../rule';

export const terraformExtraDocument: Rule = {
  id: 'terraform-extra-document',
  summary: 'A kubectl_manifest holds a secret resource after its first document',
  severity: 'error',
  effect: 'wrong',
  tree({ files, sources, kinds }, report) {
    const documents = files.flatMap((file) => sources.read(file).documents.filter(({ form }) => form === 'terraform'));
    for (const holder of documents.flatMap((document) => holderOf(document) ?? [])) {
      for (const subject of holder.ignored.flatMap((document) => manifestOf(document) ?? [])) {
        if (!kinds.operatorOf(subject)) continue;
        const isSilent = holder.block.labels[0] === 'kubectl_manifest';
        report({
          site: subject.siteOf(['kind']),
          subject,
          message: `\`${holder.block.labels.join('.')}\` ${isSilent ? 'applies only its first document, and says nothing of the rest' : 'takes one document, and `yamldecode` fails on more'}. ${subject.title} is never created.`,
          cause: '`kubectl_manifest` applies only the first document of its `yaml_body`.',
          related: [{ site: { document: holder.block, path: [] }, message: 'This resource applies it.' }],
          advice: 'Give each document a resource of its own, or split them with `kubectl_file_documents`.',
        });
      }
    }
  },
};

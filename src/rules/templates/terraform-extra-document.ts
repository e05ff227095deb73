import { manifestOf } from '../../manifests/manifest';
import { holderOf } from '../../manifests/terraform/read-terraform';
import type { Rule } from '../rule';

export const terraformExtraDocument: Rule = {
  id: 'terraform-extra-document',
  summary: 'A kubectl_manifest holds a secret resource after its first document',
  severity: 'error',
  effect: 'wrong',
  tree({ files, sources, kinds }, report) {
    const documents = files.flatMap((file) => (file.path.endsWith('.tf') ? sources.read(file).documents : []));
    for (const holder of documents.flatMap((document) => holderOf(document) ?? [])) {
      for (const subject of holder.ignored.flatMap((document) => manifestOf(document) ?? [])) {
        if (!kinds.operatorOf(subject)) continue;
        report({
          site: subject.siteOf(['kind']),
          subject,
          message: `\`${holder.block.labels.join('.')}\` applies only its first document, and says nothing of the rest. ${subject.title} is never created.`,
          cause: '`kubectl_manifest` applies only the first document of its `yaml_body`.',
          advice: 'Give each document a resource of its own, or split them with `kubectl_file_documents`.',
        });
      }
    }
  },
};

import type { GraphNode } from '../../secrets/node';
import type { Rule } from '../rule';
import { isJudged, titleOf } from './readers';

export const secretTypeUnfit: Rule = {
  id: 'secret-type-unfit',
  summary: 'A pull Secret has a type that the kubelet passes over',
  severity: 'warning',
  effect: 'fails',
  referrer({ readers }, report, { graph }) {
    for (const reader of readers) {
      const { from, types } = reader;
      if (!types || !isJudged(reader)) continue;
      const found = graph.resolve(reader);
      const isUnfit = ({ type }: GraphNode) => type !== undefined && !types.includes(type);
      const [node] = found.likeliest();
      if (!node || !found.nodes().every(isUnfit)) continue;
      report({
        subject: from,
        site: from.siteOf(reader.path),
        key: node.title,
        message: `${titleOf(reader)} pulls images with ${node.title}, which is not of type \`${types[0]}\`. The kubelet passes over it, so a private image cannot be pulled.`,
        advice: `Give the Secret the type \`${types[0]}\`. A Secret that exists has to be deleted for that.`,
        related: [{ site: node.site, message: `${node.objects[0].title} writes it.` }],
      });
    }
  },
};

import type { Distribution } from '../../catalog/distribution';

export const distribution: Distribution = {
  // The chart is a third party's. Its versions are not mapped, so only its image tag names a release.
  chart: { name: 'aws-secret-operator', imageTags: [['image', 'tag']] },
  images: ['aws-secret-operator'],
  repositories: ['mumoshu/aws-secret-operator'],
};

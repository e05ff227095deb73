import { isFilled, isPinnedIn } from '../../../rules/fields';
import type { Rule } from '../../../rules/rule';
import { isSwitchedOn } from '../../../secrets/parts';

const refusedByDefault = '>=0.9.0 <0.13.0';
const acceptFlag = '--accept-deprecated-v1-data';
const reseal = 'Seal the Secret again with a current `kubeseal`. The old blob cannot be converted.';

export const sealedLegacyData: Rule = {
  id: 'sealed-legacy-data',
  summary: 'A SealedSecret uses spec.data, the old form in which the whole Secret is one blob',
  severity: 'error',
  effect: 'fails',
  resource(resource, report, snapshot) {
    const { value, title, installation } = resource;
    if (!isFilled(value, 'spec', 'data') || snapshot.validator.isInvalidAt(resource, 'spec', 'data')) return;
    const site = resource.siteOf(['spec', 'data'], 'key');
    const isAccepted =
      !installation.pins.some(({ flags }) => flags?.includes(`${acceptFlag}=false`)) &&
      (!isPinnedIn(resource, refusedByDefault) || isSwitchedOn(installation, acceptFlag));
    if (isFilled(value, 'spec', 'encryptedData')) {
      report({
        site,
        message: `${title} has both \`data\` and \`encryptedData\`. From 0.17.3 the controller rejects that, and writes no Secret.`,
        advice: 'Delete `spec.data`.',
        releases: '>=0.17.3',
      });
    } else if (!isAccepted) {
      report({
        site,
        message: `This controller does not accept \`spec.data\`, so ${title} gives no Secret.`,
        advice: reseal,
      });
    } else if (
      isFilled(value, 'spec', 'template') &&
      !snapshot.validator.isInvalidAt(resource, 'spec', 'encryptedData')
    ) {
      report({
        site,
        message: `With \`spec.data\` the template of ${title} is ignored, so its type and metadata do not reach the Secret.`,
        advice: reseal,
        severity: 'warning',
        effect: 'wrong',
      });
    }
  },
};

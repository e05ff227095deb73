import { valueAt } from '../../manifests/value';
import type { Resource } from '../../releases/resource';

/** Whether the values of a chart that installs the operator here leave its admission webhook out. */
export const lacksWebhook = ({ installation }: Resource): boolean =>
  installation.pins.some(({ values }) => [false, 'false'].some((off) => off === valueAt(values, 'webhook', 'create')));

import { type Mapping, type Path, valueAt } from '../manifests/value';
import type { Usage } from './usage';

/** The chart and the value that names a Secret, the keys of which it needs one, and a value beside it that must be set. */
type ChartKey = readonly [value: string, oneOfKeys: string, onlyWith?: string];

// From the README and templates of each chart, in the releases that have the value.
const chartKeys: readonly ChartKey[] = [
  // https://github.com/bitnami/charts
  ['postgresql.auth.existingSecret', 'postgres-password'],
  ['postgresql.auth.existingSecret', 'password', 'username'],
  ['mariadb.auth.existingSecret', 'mariadb-root-password'],
  ['mariadb.auth.existingSecret', 'mariadb-password', 'username'],
  ['mysql.auth.existingSecret', 'mysql-root-password'],
  ['mysql.auth.existingSecret', 'mysql-password', 'username'],
  ['mongodb.auth.existingSecret', 'mongodb-root-password'],
  ['redis.auth.existingSecret', 'redis-password'],
  ['rabbitmq.auth.existingPasswordSecret', 'rabbitmq-password'],
  ['keycloak.auth.existingSecret', 'admin-password'],
  ['minio.auth.existingSecret', 'root-password password'],
  ['thanos.existingObjstoreSecret', 'objstore.yml'],
  // https://github.com/minio/minio/tree/master/helm/minio
  ['minio.existingSecret', 'rootPassword secretkey secret-key'],
  // https://github.com/grafana/helm-charts
  ['grafana.admin.existingSecret', 'admin-user'],
  ['grafana.admin.existingSecret', 'admin-password'],
  // https://github.com/nextcloud/helm
  ['nextcloud.existingSecret.secretName', 'nextcloud-password'],
  // https://github.com/oauth2-proxy/manifests
  ['oauth2-proxy.config.existingSecret', 'cookie-secret'],
  // https://github.com/vmware-tanzu/helm-charts
  ['velero.credentials.existingSecret', 'cloud'],
  // https://github.com/prometheus-operator/prometheus-operator
  ['alertmanagerSpec.configSecret', 'alertmanager.yaml'],
];

/** A value beside the name that picks other keys, or says that the chart needs none. */
const changesKeys = (settings: Mapping): boolean =>
  Object.entries(settings).some(([field, value]) =>
    /^(?:enablePostgresUser|useSecret|usePasswordFileFromSecret)$/.test(field)
      ? value === false
      : /Keys?$|Items$|^extraEnvVars$/.test(field) && Boolean(value),
  );

/** A reference in the values of a widely used chart, once for each key that the chart reads without being told. */
export function withChartKeys(usage: Usage, chart: string | undefined, settings: Mapping): Usage[] {
  if (usage.key !== undefined || changesKeys(settings)) return [usage];
  const start = usage.path.findIndex((step) => /^values(?:Object)?$/.test(`${step}`)) + 1;
  const path: Path = usage.path.slice(start);
  const field = `.${[chart?.split('/').at(-1), ...path].join('.')}`;
  const isSet = (other: string) => ![undefined, null, '', 'postgres'].includes(valueAt(settings, other) as string);
  const lines = chartKeys.filter(
    ([value, , onlyWith]) => field.endsWith(`.${value}`) && (!onlyWith || isSet(onlyWith)),
  );
  return lines.length ? lines.map(([, keys]) => ({ ...usage, oneOfKeys: keys.split(' '), isVague: false })) : [usage];
}

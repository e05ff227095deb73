import { fetchesByOrigin, fromTexts } from '../../stores/fetch';

export const fetches = fetchesByOrigin(({ key, version }) => [
  { secret: fromTexts({ key, version }, (request) => ({ ...request, service: 'secrets-manager' })) },
]);

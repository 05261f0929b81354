import { get, type RequestOptions } from 'node:https';

const TIMEOUT_MS = 5000;

/** Whether a health endpoint answers 200. */
export function isHealthy(url: string, options: Pick<RequestOptions, 'ca' | 'headers'>): Promise<boolean> {
  return new Promise((resolve) => {
    const request = get(url, { ...options, agent: false, timeout: TIMEOUT_MS }, (response) => {
      response.resume();
      resolve(response.statusCode === 200);
    });
    request.on('timeout', () => request.destroy()).on('error', () => resolve(false));
  });
}

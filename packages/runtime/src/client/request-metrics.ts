import type { Metrics } from '../metrics/metrics';
import type { RequestHook } from '../transport/transport';

export function requestMetrics(metrics: Metrics, host: string): RequestHook {
  const requests = metrics.counter({
    name: 'rest_client_requests_total',
    help: 'Requests to the API server.',
    labelNames: ['code', 'method', 'host'],
  });
  return async (request, next) => {
    let code = '<error>';
    try {
      const response = await next(request);
      code = String(response.status);
      return response;
    } finally {
      requests.inc({ code, method: request.method, host });
    }
  };
}

import type { HealthReport } from './health';
import { redactText } from '../log/redact';
import type { Route } from '../server/http-server';

/** Answers in the API server's format. A failure always lists the checks; `?verbose` does so regardless. */
export function healthRoute(name: string, report: () => HealthReport): Route {
  return (_request, query) => {
    const { ok, checks } = report();
    if (ok && !query.has('verbose')) return { status: 200, body: 'ok' };
    const lines = checks.map(
      (check) =>
        `[${check.ok ? '+' : '-'}]${check.name} ${check.ok ? 'ok' : 'failed'}${check.detail ? `: ${check.detail}` : ''}\n`,
    );
    return {
      status: ok ? 200 : 503,
      body: redactText(`${lines.join('')}${name} check ${ok ? 'passed' : 'failed'}\n`),
    };
  };
}

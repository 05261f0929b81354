import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import type { Pod } from '@evenkeel/runtime';

/** Reads a pod's metrics as the chart's ServiceMonitor does. */
export function scrape({ spec, status }: Pod, token: string): Promise<string> {
  const port = spec?.containers[0].ports?.find(({ name }) => name === 'metrics')?.containerPort;
  const options = { rejectUnauthorized: false, agent: false, headers: { authorization: `Bearer ${token}` } };
  return new Promise((resolve, reject) => {
    get(`https://${status?.podIP}:${port}/metrics`, options, (response) => resolve(text(response))).on(
      'error',
      reject,
    );
  });
}

/** The series that a page of metrics declares, whether or not they have samples yet. */
export function seriesIn(page: string): string[] {
  return [...page.matchAll(/^# TYPE (\S+) (\S+)$/gm)].map(([, name, type]) =>
    type === 'histogram' ? `${name}_bucket` : name,
  );
}

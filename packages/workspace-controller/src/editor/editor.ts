import { Waiting } from '../status/outcome';
import type { Reconcile } from '../workspace/reconcile';

/** Returns once the main URL answers. A running workspace is not asked again: one slow answer proves nothing. */
export async function awaitEditor({ status, progress, config, context, setup }: Reconcile): Promise<void> {
  const url = status.phase === 'Running' ? undefined : healthUrlOf(progress.mainUrl ?? status.mainUrl ?? '');
  if (url) {
    const { signal, log } = context;
    const ask = async (): Promise<number> => setup.probe(url, { signal, proxy: config.managerProxy });
    const code = await context.offload(ask()).catch((error: unknown) => {
      signal.throwIfAborted();
      log.debug('The health check got no answer', { error });
      throw waiting('Waiting for workspace health check to become available');
    });
    // A 4xx comes from an editor that is up, but wants a login or has no such path.
    if (![2, 4].includes(Math.floor(code / 100))) throw waiting('Waiting for editor to start');
  }
  progress.complete('Ready');
}

function waiting(message: string): Waiting {
  return new Waiting('Ready', message, { retryAfter: '1s' });
}

/** Undefined when there is nothing that HTTP could ask. */
export function healthUrlOf(mainUrl: string): URL | undefined {
  const text = mainUrl.replace(/^ws(s?):/, 'http$1:');
  if (!/^https?:/.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/healthz`;
  url.hash = '';
  return url;
}

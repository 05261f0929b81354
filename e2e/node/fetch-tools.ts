import { ensureTool } from '../support/tools';

// run.sh calls this while there is still a network.
Promise.all((['helm', 'node', 'oras'] as const).map(ensureTool)).catch((error: Error) => {
  console.error('test:node:', error.message);
  process.exit(1);
});

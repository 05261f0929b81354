import { DevWorkspaceRouting } from '@evenkeel/devworkspace-api';
import type { Client } from '@evenkeel/runtime';

/** The status has no `observedGeneration`, and the DevWorkspace Operator's CRD would prune one. */
const OBSERVED_GENERATION = 'evenkeel.dev/observed-generation';

/** False while the status may be about an earlier spec. The first spec has no earlier one, and needs no record. */
export function isAnswered({ metadata: { generation = 1, annotations } }: DevWorkspaceRouting): boolean {
  return generation === 1 || annotations?.[OBSERVED_GENERATION] === String(generation);
}

export async function recordAnswer(routing: DevWorkspaceRouting, client: Client): Promise<void> {
  if (isAnswered(routing)) return;
  const annotations = { [OBSERVED_GENERATION]: String(routing.metadata.generation) };
  await client.patch(DevWorkspaceRouting, routing, { metadata: { annotations } });
}

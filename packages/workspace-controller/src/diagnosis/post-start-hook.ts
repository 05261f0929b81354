import { type Diagnosis, type Evidence, judgeByCount, type Policy, waitFor } from './diagnosis';

const PREFIX = '[postStart hook]';
const UNKNOWN = `${PREFIX} failed with an unknown error (see pod events or container logs for more details)`;

/** What the timed wrapper prints. Digits only, so that the script's own text, which the kubelet quotes, never matches. */
const WRAPPER_LINE =
  /\[postStart hook\] Commands (terminated by SIGTERM \(likely timed out after \d+s\)\. Exit code 143|forcefully killed by SIGKILL \(likely after --kill-after \d+s expired\)\. Exit code 137|failed with exit code \d+)\./;

/** The kubelet reports the exit code once it has killed the container, within the pod's 10 s of grace. */
const EXIT_CODE_DELAY_MS = 15_000;

/** One line in place of the kubelet's message, which quotes the whole script twice. */
export function summarizeHookFailure(text: string): string {
  const quoted = text.lastIndexOf('message: "');
  const printed = quoted < 0 ? undefined : WRAPPER_LINE.exec(text.slice(quoted))?.[0];
  return printed ?? describeExit(text) ?? WRAPPER_LINE.exec(text)?.[0] ?? UNKNOWN;
}

function describeExit(text: string): string | undefined {
  const code = Number(/exited with (\d+):/.exec(text)?.[1] ?? 0);
  if (code === 143) return `${PREFIX} Commands terminated by SIGTERM due to timeout`;
  if (code === 137) return `${PREFIX} Commands forcefully killed by SIGKILL due to timeout`;
  return code === 0 ? undefined : `${PREFIX} Commands failed (Kubelet reported exit code ${code})`;
}

export function diagnoseHookEvents({ pod, events }: Evidence, policy: Policy): Diagnosis[] {
  return events
    .filter(({ reason }) => reason === 'FailedPostStartHook')
    .flatMap((event): Diagnosis | [] => {
      const container = pod.containers.find(({ name }) => name === event.container);
      const message = summarizeHookFailure(event.message);
      const failure = judgeByCount({ ...event, message }, policy);
      // A container is reported as running only once its hook has succeeded.
      if (!failure || container?.state === 'running') return [];

      // Stopping the pod now would lose the exit code for good.
      const until = event.firstSeen + EXIT_CODE_DELAY_MS;
      return message === UNKNOWN && container?.state === 'creating' && policy.now < until
        ? waitFor(`the exit code of the failed postStart hook in container ${container.name}`, until)
        : failure;
    });
}

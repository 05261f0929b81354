import type { ExecCommand } from '@evenkeel/devworkspace-api/internal';
import { changeDirectory, expanding, literal } from './shell';

// These scripts run in the user's image, so they use nothing but POSIX sh.

export interface PostStartMode {
  /** Stops the commands after this long. Zero is no limit, but otherwise behaves the same. */
  readonly timeoutSeconds?: number;
  /** Keeps the container alive this long after a failure, so that it can be inspected. */
  readonly debugSeconds?: number;
  readonly startsSshAgent?: boolean;
}

const STDOUT = '/tmp/poststart-stdout.txt';
const STDERR = '/tmp/poststart-stderr.txt';
const KILL_AFTER_SECONDS = 5;

const START = 'hook_started_in';
/** An image's own directory may be one that its user cannot enter. */
const BACK = `[ "$PWD" = "$${START}" ] || cd -- "$${START}"`;

/** A command runs in its directory, or the container's, or not at all. `otherwise` says what then becomes of the hook. */
function linesOf(commands: readonly ExecCommand[], otherwise: string): string {
  const lines = commands.flatMap(({ env = [], workingDir = '', commandLine }) => [
    ...env.map(({ name, value }) => `export ${name}=${expanding(value)}`),
    `if ${workingDir.trim() ? changeDirectory(workingDir, `"$${START}"`) : BACK}; then :`,
    `${commandLine}\n\nelse ${otherwise}; fi`,
  ]);
  return [`${START}=$PWD`, ...lines].join('\n');
}

/** The other commands still run: this is their last chance to save something. */
export function preStopScript(commands: readonly ExecCommand[]): string {
  return `{\n${linesOf(commands, "trap 'exit 1' EXIT")}\n}`;
}

export function postStartScript(
  commands: readonly ExecCommand[],
  { timeoutSeconds, debugSeconds }: PostStartMode,
): string {
  const lines = linesOf(commands, 'exit 1');
  if (timeoutSeconds !== undefined) return timedScript(lines, timeoutSeconds, debugSeconds);
  const trapsErrors = lines.split('\n').some((line) => /\btrap\s/.test(line) && /\sERR\b/.test(line));
  if (debugSeconds === undefined || trapsErrors) return `{\n${lines}\n} >${STDOUT} 2>${STDERR}`;
  return `(
set -e
${lines}
) >${STDOUT} 2>${STDERR}
status=$?
${pauseOnFailure(debugSeconds)}
exit "$status"`;
}

function pauseOnFailure(seconds: number): string {
  return `if [ "$status" -ne 0 ]; then
  echo '[postStart] failure encountered, sleep for debugging' >>${STDOUT}
  sleep ${seconds}
fi`;
}

/**
 * Output goes to the files and is replayed afterwards: with a pipe, a server that a command leaves
 * in the background would keep the hook from ending. The options of `timeout` vary, so they are probed.
 */
function timedScript(lines: string, seconds: number, debugSeconds: number | undefined): string {
  const findTimeout = `for options in '--preserve-status -k ${KILL_AFTER_SECONDS}' '-k ${KILL_AFTER_SECONDS}' ''; do
  if timeout $options 60 true 2>/dev/null; then limit="timeout $options ${seconds}"; break; fi
done`;
  return `commands=${literal(`set -e\n${lines}`)}
limit=
${seconds > 0 ? findTimeout : ''}
if { true >>${STDOUT} && true >>${STDERR}; } 2>/dev/null; then
  out=$(wc -c <${STDOUT}) err=$(wc -c <${STDERR})
  $limit /bin/sh -c "$commands" >>${STDOUT} 2>>${STDERR}
  status=$?
  tail -c "+$((out + 1))" ${STDOUT}
  tail -c "+$((err + 1))" ${STDERR} >&2
else
  $limit /bin/sh -c "$commands"
  status=$?
fi
case $status in
  0) ;;
  143) echo '[postStart hook] Commands terminated by SIGTERM (likely timed out after ${seconds}s). Exit code 143.' >&2 ;;
  137) echo '[postStart hook] Commands forcefully killed by SIGKILL (likely after --kill-after ${KILL_AFTER_SECONDS}s expired). Exit code 137.' >&2 ;;
  *) echo "[postStart hook] Commands failed with exit code $status." >&2 ;;
esac
${debugSeconds === undefined ? '' : pauseOnFailure(debugSeconds)}
exit "$status"`;
}

import { execFileSync } from 'node:child_process';

/** The command lines that mention some text, such as a cluster's folder. */
export function processesMentioning(text: string): { pid: number; command: string }[] {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text))
    .map((line) => ({ pid: Number.parseInt(line), command: line.trim().replace(/^\d+ /, '') }));
}

// The benchmark's figures as a markdown table.
import os from 'node:os';
import { IDLE_MS } from './probe.js';

const ROWS = [
  ['firstLoadKb', 'First load', 'kB'],
  ['firstVisitMs', 'First visit', 'ms'],
  ['laterVisitMs', 'Later visit', 'ms'],
  ['streamCpuMs', 'CPU for a reply in a few pieces', 'ms'],
  ['blockedMs', 'Blocked during it', 'ms'],
  ['flowCpuMs', 'CPU for a reply in many pieces', 'ms'],
  ['flowBlockedMs', 'Blocked during it', 'ms'],
  ['idleCpuMs', `CPU in ${IDLE_MS / 1000} s idle`, 'ms'],
  ['memoryMb', 'Memory', 'MiB'],
];

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const line = (cells) => `| ${cells.join(' | ')} |`;

/** `results` holds a `{ name, samples }` for one console or for two. */
export function report(results, software) {
  const compared = results.length === 2;
  const heads = results.map(({ name }) => name);
  if (compared) heads.push(heads.join(' ÷ '));
  const rows = ROWS.map(([figure, label, unit]) => {
    const medians = results.map(({ samples }) => median(samples.map((sample) => sample[figure])));
    const cells = medians.map((value) => `${Math.round(value).toLocaleString('en-US')} ${unit}`);
    if (compared) cells.push(medians[1] > 0 ? (medians[0] / medians[1]).toFixed(2) : 'n/a');
    return line([label, ...cells]);
  });
  const runs = results[0].samples.length;
  const hardware = `${os.cpus()[0].model}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const note = `${runs === 1 ? 'One run' : `Medians of ${runs} runs`}. ${hardware}; ${software}.`;
  return [line(['', ...heads]), line(['---', ...heads.map(() => '---:')]), ...rows, '', note].join('\n');
}

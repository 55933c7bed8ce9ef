// What the gateway's own scheduler, with its copy of Croner, makes of cron expressions.
// `node tests/rig/cron-cases.js [COUNT]` records that for the core's tests.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

export const RECORD = new URL('../../app/core/tests/schedules/gateway-times.txt', import.meta.url);

const DIST = new URL('../node_modules/openclaw/dist/', import.meta.url);
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const [FIRST, LAST] = [Date.UTC(2027, 0), Date.UTC(2029, 0)];

// They change their clocks by an hour, at midnight, by half an hour and by two hours; the last two never do.
const ZONES = ['America/New_York', 'Europe/Berlin', 'America/Santiago', 'Australia/Lord_Howe', 'Antarctica/Troll', 'Asia/Kathmandu', 'UTC'];
const SECONDS = ['', '', '', '0', '30', '*/20', '5,50', '*'];
const MINUTES = ['0', '30', '15', '*', '*/15', '*/7', '10-50/20', '5,35'];
const HOURS = ['*', '*', '0', '1', '2', '2', '3', '23', '1-3', '*/2', '9-17', '0,12'];
const DATES = ['*', '*', '?', '1', '15', '31', '29', '1,31', '*/10', '1-7', 'L', '15,l', 'LW', '1W', '31W'];
const MONTHS = ['*', '*', '*', '2', 'feb,MAR', 'JAN-jun', '*/3', '10-12'];
const WEEKDAYS = ['*', '*', '?', '0', '7', 'MON-FRI', 'sat-sun', '1,3', '*/2', '1-7/2', '+MON', '+1-5', 'tue#2', '5#5', '5L', 'sun#L'];
const WHOLE = [
  ...['@hourly', '@DAILY', '@midnight', '@weekly', '@monthly', '@yearly', '@annually', ' 0  9 * * * ', '0 0 0 1 1 * 2028-2040/4'],
  ...['0 0 0 * * * 2020', '0 0 0 1 1 * */2', '0 0 30 2 *', '@reboot', '* * * *', '* * * * * * * *', '60 * * * *', '* 24 * * *'],
  ...['* * 0 * *', '* * 32 * *', '* * * 13 *', '* * * * 8', '5/15 * * * *', '*/0 * * * *', '*/61 * * * *', '*/60 * * * *', '9-5 * * * *'],
  ...['1,,2 * * * *', '* * * * monday', '* * * * fri-mon', '* * * * 1#6', '* * * * +', '* * 1-5W * *', '* * 1,LW * *', '* * * * 0-7/8'],
];

async function scheduler() {
  const file = fs.readdirSync(DIST).find((name) => /^schedule-[\w-]{8}\.mjs$/.test(name));
  return Object.values(await import(new URL(file, DIST))).find(({ name }) => name === 'computeNextRunAtMs');
}

/** The moments at which a zone's offset changes, each with the new offset. The first is from before the cases. */
function changes(timeZone) {
  const { format } = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const offset = (at) => Date.parse(`${format(at)}Z`) - at;
  const found = [[0, offset(FIRST)]];
  for (let week = FIRST; week < Date.UTC(2042, 0); week += 7 * DAY) {
    if (offset(week + 7 * DAY) === found.at(-1)[1]) continue;
    let at = week;
    for (const step of [DAY, 30 * MINUTE]) while (offset(at + step) === found.at(-1)[1]) at += step;
    found.push([at + 30 * MINUTE, offset(at + 30 * MINUTE)]);
  }
  return found;
}

/** The same on every call. An expression that the gateway refuses has no times. */
export async function cronCases(count = 600) {
  const next = await scheduler();
  let seed = 1;
  const below = (end) => (seed = (seed * 48271) % 2147483647) % end;
  const pick = (choices) => choices[below(choices.length)];
  const zones = Object.fromEntries(ZONES.map((zone) => [zone, changes(zone)]));
  const cases = Array.from({ length: count }, (_, n) => {
    const tz = pick(ZONES);
    const change = pick(zones[tz].filter(([at]) => at < LAST))[0];
    // Half are about the clocks, and start just before or after a change; the others are about the calendar.
    const isDaily = n % 2 === 0;
    const fields = [SECONDS, MINUTES, HOURS, ...(isDaily ? [['*'], ['*'], ['*']] : [DATES, MONTHS, WEEKDAYS])];
    const expr = WHOLE[n] ?? fields.map(pick).join(' ').trim();
    const now = isDaily && change ? change + (below(54) - 36) * 5 * MINUTE - below(2) * 500 : FIRST + below((LAST - FIRST) / HOUR) * HOUR;
    const times = [];
    try {
      for (let at = now; times.length < 3 && (at = next({ kind: 'cron', expr, tz }, at)); ) times.push(at);
    } catch {
      times.length = 0;
    }
    return { expr, tz, now, times };
  });
  // A day that the gateway looks for beyond the end of February makes it skip 1 March.
  const skipping = { expr: '0 0 1,31 * *', tz: 'UTC', now: Date.UTC(2027, 1, 2) };
  const first = next({ kind: 'cron', ...skipping }, skipping.now);
  cases.push({ ...skipping, times: [first] });
  return { zones, cases };
}

export function written({ zones, cases }) {
  const zoneLines = Object.entries(zones).map(([zone, found]) => `zone|${zone}|${found.flat().map((ms) => ms / 1000).join(' ')}`);
  const caseLines = cases.map(({ expr, tz, now, times }) => `case|${expr}|${tz}|${now}|${times.map((at) => at / 1000).join(' ')}`);
  return ['Written by tests/rig/cron-cases.js.', ...zoneLines, ...caseLines, ''].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) fs.writeFileSync(RECORD, written(await cronCases(Number(process.argv[2] ?? 600))));

import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives a truthy value, and returns it. What `check` throws ends the wait. */
export async function until(what, check, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s for ${what}.`);
    await sleep(50);
  }
}

// A browser with its profile on disk, so that storage and caches outlive it.
import { chromium } from '@playwright/test';
import { DESKTOP, launchOptions } from './chromium.js';
import { makeScratch, removeScratch } from './scratch.js';

export class Profile {
  #prepare;
  folder = makeScratch('profile');
  context;

  /** `prepare` is given the context at each start. */
  constructor(prepare = () => {}) {
    this.#prepare = prepare;
  }

  /** Starts the browser, closing it first if it is open, and returns its page. */
  async open(options = {}) {
    await this.close();
    this.context = await chromium.launchPersistentContext(this.folder, { ...launchOptions, viewport: DESKTOP, ...options });
    await this.#prepare(this.context);
    return this.context.pages()[0];
  }

  async close() {
    await this.context?.close();
    this.context = undefined;
  }

  async dispose() {
    await this.close();
    removeScratch(this.folder);
  }
}

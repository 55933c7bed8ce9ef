// Collects what must never happen in a page: uncaught errors, Rust panics and content-policy violations.

const VIOLATION = 'Content policy violation';
const FAULTY_MESSAGE = new RegExp(`panicked at|${VIOLATION}`);

export class PageFaults {
  #faults = [];

  async watch(context) {
    context.on('weberror', (fault) => this.#faults.push(`Uncaught: ${fault.error().stack || fault.error()}`));
    context.on('console', (message) => FAULTY_MESSAGE.test(message.text()) && this.#faults.push(message.text()));
    await context.addInitScript((label) => {
      addEventListener('securitypolicyviolation', (event) => console.error(`${label}: ${event.effectiveDirective} blocked ${event.blockedURI}`));
    }, VIOLATION);
  }

  /** Returns the faults so far and forgets them, for a test that provokes one. */
  take() {
    return this.#faults.splice(0);
  }
}

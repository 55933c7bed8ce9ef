import { until } from './until.js';

/** A step of a scripted reply that holds the stream until the test releases it. */
export class Gate {
  #opening = Promise.withResolvers();
  #arrivals = 0;

  /** Resolves once the model has come to the gate `times` times. */
  async reached(times = 1) {
    await until('the model to reach a gate', () => this.#arrivals >= times);
  }

  release() {
    this.#opening.resolve();
  }

  pass() {
    this.#arrivals++;
    return this.#opening.promise;
  }
}

// What browser tests import. docs/testing.md describes each fixture.
import { test as base, expect } from '@playwright/test';
import { LAN_HOST } from './chromium.js';
import { FrameProxy } from './frame-proxy.js';
import { Gateway } from './gateway.js';
import { Model } from './model.js';
import { PageFaults } from './page-faults.js';
import { Profile } from './profile.js';
import { Relay, chatUrl } from './relay.js';
import { writeFile } from './scratch.js';
import { launchFileServer, launchHostRewriter } from './sites.js';
import { TcpProxy } from './tcp-proxy.js';
import { TLS_PREFIX, launchTlsProxy } from './tls-proxy.js';

export { expect };

const GATEWAY_TIMEOUT = 300_000;

async function attachOnFailure(testInfo, name, log) {
  if (testInfo.status === testInfo.expectedStatus) return;
  const file = testInfo.outputPath(name);
  writeFile(file, log);
  await testInfo.attach(name, { path: file });
}

const site = (relay, url) => ({ relay, url, chatUrl: (sessionKey) => chatUrl(url, sessionKey) });

/** A fixture that launches proxies on demand, and closes them after the test. */
const proxies = (launch) => async ({}, use) => {
  const launched = [];
  await use(async (...args) => {
    const proxy = await launch(...args);
    launched.push(proxy);
    return proxy;
  });
  for (const proxy of launched) await proxy.close();
};

export const test = base.extend({
  shared: [
    async ({}, use) => {
      const model = await Model.launch();
      const gateway = await Gateway.launch(model);
      await gateway.warmUp();
      await use({ model, gateway });
      await gateway.dispose();
      await model.close();
    },
    { scope: 'worker', timeout: GATEWAY_TIMEOUT },
  ],

  model: async ({ shared: { model } }, use) => {
    model.reset();
    await use(model);
    model.reset();
  },

  gateway: [
    async ({ shared: { gateway } }, use, testInfo) => {
      await gateway.reset();
      await use(gateway);
      await attachOnFailure(testInfo, 'gateway.log', gateway.log);
    },
    { timeout: GATEWAY_TIMEOUT },
  ],

  session: async ({ gateway }, use) => use(await gateway.createSession()),

  startRelay: async ({ gateway }, use, testInfo) => {
    const relays = [];
    await use(async ({ password, ...options } = {}) => {
      const relay = new Relay({ gateway, token: gateway.token, ...options });
      relays.push(relay);
      if (password) await relay.setPassword(password);
      await relay.start();
      return relay;
    });
    for (const [n, relay] of relays.entries()) {
      await relay.dispose();
      await attachOnFailure(testInfo, `relay-${n + 1}.log`, relay.log);
    }
  },

  relay: async ({ startRelay }, use) => use(await startRelay()),

  tcpProxy: proxies(TcpProxy.launch),
  frameProxy: proxies(FrameProxy.launch),
  tlsProxy: proxies(launchTlsProxy),
  fileServer: proxies(launchFileServer),
  hostRewriter: proxies(launchHostRewriter),

  startTlsSite: async ({ startRelay, tlsProxy }, use) =>
    use(async ({ args = [], ...options } = {}) => {
      const behindProxy = ['--prefix', TLS_PREFIX, '--allow-host', LAN_HOST, '--trusted-proxy', '127.0.0.1'];
      const relay = await startRelay({ ...options, args: [...behindProxy, ...args] });
      return site(relay, (await tlsProxy(relay, LAN_HOST)).url);
    }),

  startLanSite: async ({ startRelay }, use) =>
    use(async ({ args = [], ...options } = {}) => {
      const relay = await startRelay({ ...options, args: ['--allow-host', LAN_HOST, ...args] });
      return site(relay, `http://${LAN_HOST}:${relay.port}/`);
    }),

  faults: [
    async ({}, use) => {
      const faults = new PageFaults();
      await use(faults);
      expect(faults.take(), 'errors, panics and policy violations in the page').toEqual([]);
    },
    { auto: true },
  ],

  context: async ({ context, faults }, use) => {
    await faults.watch(context);
    await use(context);
  },

  newDevice: async ({ browser, faults }, use) => {
    const contexts = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await faults.watch(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },

  profile: async ({ faults }, use) => {
    const profile = new Profile((context) => faults.watch(context));
    await use(profile);
    await profile.dispose();
  },
});

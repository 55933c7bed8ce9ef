import { createHash } from 'node:crypto';
import { once } from 'node:events';
import tls from 'node:tls';
import { button } from '../../rig/chat-screen.js';
import { launchOptions } from '../../rig/chromium.js';
import { expect, setting, test } from './fixtures.js';

/** Options for a browser that trusts the proxy's key. One that only overlooks the error installs nothing. */
async function trusting(url) {
  const socket = tls.connect({ host: '127.0.0.1', port: new URL(url).port, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const key = socket.getPeerX509Certificate().publicKey.export({ type: 'spki', format: 'der' });
  socket.destroy();
  const trust = `--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`;
  return { args: [...launchOptions.args, trust], ignoreHTTPSErrors: false };
}

async function expectInstallable(page, url) {
  const devtools = await page.context().newCDPSession(page);
  await expect.poll(() => devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  const { errors, manifest } = await devtools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ id: url, startUrl: url, scope: url, shortcuts: [{ url: `${url}chat` }, { url: `${url}board` }] });
}

test('Chromium finds the app installable, and each icon has its stated size', async ({ profile, relay, session }) => {
  const page = await profile.open();
  await page.goto(relay.chatUrl(session));
  await expectInstallable(page, relay.url);

  const icons = await page.evaluate(async () => {
    const { icons } = await (await fetch(document.querySelector('link[rel=manifest]').href)).json();
    const apple = { src: document.querySelector('link[rel=apple-touch-icon]').href, sizes: '180x180' };
    const measure = async ({ src, sizes }) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return { stated: sizes, actual: `${width}x${height}` };
    };
    return Promise.all([...icons, apple].map(measure));
  });
  expect(icons).toEqual(['192x192', '512x512', '512x512', '180x180'].map((size) => ({ stated: size, actual: size })));
});

test('behind TLS under /console/, with a password, the app is installable and starts with the relay down', async ({ profile, startTlsSite }) => {
  const site = await startTlsSite({ password: 'a made-up password' });
  const page = await profile.open(await trusting(site.url));
  await page.goto(`${site.url}settings`);
  await expectInstallable(page, site.url);
  await page.getByLabel('Password').fill('a made-up password');
  await button(page, 'Sign in').click();
  await expect(setting(page, 'Status')).toContainText('Connected');
  await expect(setting(page, 'Offline start')).toContainText('Ready');

  await site.relay.kill();
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Messages are kept');
  await expect(setting(page, 'Theme')).toBeVisible();
});

// A headless browser has no dialog to answer, so the test plays the browser's part.
test('Install opens the browser’s prompt, and the row then says that the app is installed', async ({ page, relay }) => {
  await page.goto(`${relay.url}settings`);
  await expect(setting(page, 'Install')).toContainText('in the browser’s menu');
  const makeOffer = (accepted) =>
    page.evaluate((accepted) => {
      const prompt = async () => accepted && dispatchEvent(new Event('appinstalled'));
      dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt }));
    }, accepted);

  await makeOffer(false);
  await button(page, 'Install').click();
  await expect(setting(page, 'Install')).toContainText('in the browser’s menu');
  await makeOffer(true);
  await button(page, 'Install').click();
  await expect(setting(page, 'Install')).toContainText('Installed');
  await page.reload();
  await expect(setting(page, 'Install')).toContainText('Installed');
});

test('a browser with no prompt gets its own instructions @slow', async ({ newDevice, relay }) => {
  for (const [userAgent, words] of [
    ['Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1', 'Share menu'],
    ['Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15', 'Add to Dock'],
    ['Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0', 'Firefox’s menu'],
  ]) {
    const page = await newDevice({ userAgent });
    await page.goto(`${relay.url}settings`);
    await expect(setting(page, 'Install')).toContainText(words);
  }
});

test('on plain HTTP on a LAN address, Settings says why the app cannot be installed, and what to do', async ({ page, startLanSite }) => {
  await page.goto(`${(await startLanSite()).url}settings`);
  await expect(setting(page, 'Install')).toContainText(/cannot be installed or start offline.*only over HTTPS.*HTTPS proxy/);
  await expect(button(page, 'Install')).toBeHidden();
});

test('the browser’s bars follow the system’s theme, or the chosen one', async ({ page, relay }) => {
  const tint = () => page.evaluate(() => [...document.querySelectorAll('meta[name=theme-color]')].find(({ media }) => matchMedia(media).matches).content);
  await page.goto(`${relay.url}settings`);
  expect(await tint()).toBe('#ffffff');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await tint()).toBe('#15171a');
  await page.getByRole('radiogroup', { name: 'Theme' }).getByText('Light').click();
  await expect.poll(tint).toBe('#ffffff');
});

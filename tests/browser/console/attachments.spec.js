import { button, composer, openChat, prompts, replies, send } from '../../rig/chat-screen.js';
import { attach, attachments, lastRequest } from '../../rig/composer-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

const sentBy = (proxy) => proxy.frames.up.filter(({ method }) => method === 'chat.send').map(({ params }) => params);

const storedFiles = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
    return done(database.transaction('files').objectStore('files').count()).finally(() => database.close());
  });

/** Hands files to the page as the browser does for a paste or a drop. */
const deliver = (page, how, name, extra = {}) =>
  composer(page).evaluate(
    (area, { how, name, extra }) => {
      const load = new DataTransfer();
      load.items.add(new File([`${how} content`], name, { type: 'text/plain' }));
      for (const [type, data] of Object.entries(extra)) load.setData(type, data);
      const init = { bubbles: true, cancelable: true, clipboardData: load, dataTransfer: load };
      return area.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    { how, name, extra },
  );

/** 24 megapixels of noise, red on the left, which the camera says to turn a quarter to the right. */
async function rotatedPhoto(page) {
  const base64 = await page.evaluate(() => {
    const tile = new ImageData(500, 500);
    tile.data.forEach((_, at) => (tile.data[at] = at % 4 === 3 ? 255 : Math.random() * 90));
    const canvas = Object.assign(document.createElement('canvas'), { width: 6000, height: 4000 });
    const pen = canvas.getContext('2d');
    for (let n = 0; n < 96; n++) pen.putImageData(tile, (n % 12) * 500, Math.floor(n / 12) * 500);
    pen.fillStyle = 'red';
    pen.fillRect(0, 0, 600, 4000);
    return canvas.toDataURL('image/jpeg', 0.92).split(',')[1];
  });
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  const jpeg = Buffer.from(base64, 'base64');
  return Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
}

test('chosen, pasted and dropped files stay with their draft, and go once after an outage', async ({ page, gateway, model, session, startRelay, tcpProxy }) => {
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network });
  await openChat(page, relay, session);
  await attach(page, [textFile('chosen 龙.txt', 'chosen content'), textFile('unwanted.txt', 'unwanted content')]);
  await deliver(page, 'paste', 'pasted.txt');
  await deliver(page, 'drop', 'dropped.txt');
  expect(await deliver(page, 'paste', 'cells.png', { 'text/plain': '1\t2', 'text/html': '<table>' }), 'cells paste as text').toBe(true);
  await button(page, 'Remove unwanted.txt').click();
  const kept = [/chosen 龙.txt/, /pasted.txt/, /dropped.txt/];
  await expect(attachments(page)).toContainText(kept);

  await openChat(page, relay, await gateway.createSession());
  await expect(attachments(page)).toHaveCount(0);
  await openChat(page, relay, session);
  await expect(attachments(page)).toHaveText(kept);

  network.refuse();
  network.cut();
  await button(page, 'Send').click();
  await expect(attachments(page)).toHaveCount(0);
  await page.reload();
  await expect(prompts(page).getByRole('listitem')).toHaveText(kept);
  network.restore();
  await expect(replies(page)).toHaveCount(1, { timeout: 60_000 });
  for (const content of ['chosen content', 'paste content', 'drop content']) expect(lastRequest(model)).toContain(content);
  expect((await gateway.history(session)).filter(({ role }) => role === 'user')).toHaveLength(1);
  await expect.poll(() => storedFiles(page)).toBe(0);
});

test('a large rotated photo is scaled to fit, upright @slow', async ({ page, gateway, model, session, startRelay, frameProxy }) => {
  const proxy = await frameProxy(gateway);
  await openChat(page, await startRelay({ gateway: proxy }), session);
  const { maxImageBytes } = (await gateway.operator.connect()).policy.attachments;
  const buffer = await rotatedPhoto(page);
  expect(buffer.length).toBeGreaterThan(maxImageBytes);
  await attach(page, { name: 'tank.jpg', mimeType: 'image/jpeg', buffer });
  // At once, and twice: Send waits for the picture, and sends it one time.
  await send(page, 'What is this?');
  await composer(page).press('Enter');
  await expect(replies(page)).toHaveCount(1, { timeout: 60_000 });

  expect(sentBy(proxy)).toHaveLength(1);
  const { content } = sentBy(proxy)[0].attachments[0];
  expect(Buffer.from(content, 'base64').length).toBeLessThanOrEqual(maxImageBytes);
  const seen = await page.evaluate(async (content) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${content}`)).blob());
    const pen = new OffscreenCanvas(10, 10).getContext('2d');
    pen.drawImage(picture, 0, 0, 20, 20);
    return { shape: picture.width / picture.height, redOnTop: pen.getImageData(9, 0, 1, 1).data[0] > 200 };
  }, content);
  expect(seen).toEqual({ shape: expect.closeTo(2 / 3), redOnTop: true });
  expect(JSON.stringify(model.requests.at(-1))).toContain('data:image/');
});

test('a file over the limit is refused before sending, and one at the limit goes @slow', async ({ page, gateway, session, relay }) => {
  const sockets = [];
  page.on('websocket', (socket) => sockets.push(socket));
  await openChat(page, relay, session);
  const { maxBytes } = (await gateway.operator.connect()).policy.attachments;
  const zip = (name, size) => ({ name, mimeType: 'application/zip', buffer: Buffer.alloc(size) });
  await composer(page).fill('The archive');
  await attach(page, [zip('over.zip', maxBytes + 1), zip('empty.zip', 0)]);
  await expect(page.getByRole('alert')).toContainText(/over.zip is .* the gateway takes 18.6 MiB at most.*empty.zip is empty/);
  await expect(composer(page)).toHaveValue('The archive');

  await attach(page, zip('full.zip', maxBytes));
  await composer(page).press('Enter');
  await expect(replies(page)).toHaveCount(1, { timeout: 60_000 });
  expect((await gateway.history(session))[0].__openclaw.media).toMatchObject([{ fileName: 'full.zip', sizeBytes: maxBytes }]);
  expect(sockets).toHaveLength(1);
});

test("two tabs share a draft's files, and regenerating sends them again @slow", async ({ page, context, relay, gateway, model, session }) => {
  const other = await context.newPage();
  for (const tab of [other, page]) await openChat(tab, relay, session);
  await attach(page, textFile('notes.txt', 'Twelve degrees'));
  await expect(attachments(other)).toHaveText([/notes.txt/]);
  await send(page, `Read this ${model.reply('verdict', 'Too cold.')}`);
  await expect(attachments(other)).toHaveCount(0);
  await expect(replies(page)).toContainText('Too cold.');
  await gateway.idle(session);
  await expect(button(page, 'Stop')).toBeHidden();

  model.reply('verdict', 'Just right.');
  await button(replies(page), 'Regenerate').dblclick();
  await expect(replies(page)).toHaveText([/Just right./]);
  expect(lastRequest(model)).toContain('Twelve degrees');
  await gateway.idle(session);
  expect((await gateway.history(session)).map(({ __openclaw }) => __openclaw.media?.[0].fileName)).toEqual(['notes.txt', undefined]);
});

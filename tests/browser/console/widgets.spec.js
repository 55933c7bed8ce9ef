import { button, composer, openChat, prompts, replies, transcript } from '../../rig/chat-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';
import { a2ui, card, dashboard, expectAccessibleCards, pageOf, sandboxOf, showWidget } from '../../rig/widget-screen.js';

const heightOf = async (figure) => (await figure.locator('iframe').boundingBox()).height;

const pin = ({ gateway, session }, name, content, more) => gateway.rpc('board.widget.put', { sessionKey: session, name, title: name, content, ...more });

test('a widget runs with no origin, follows the theme and its content, and sends a prompt only on a click', async ({ page, relay, gateway, model, session }) => {
  await openChat(page, relay, session);
  await showWidget({ page, gateway, session }, {
    title: 'Picker',
    widget_code: `<p id="out"></p>
      <button onclick="sendPrompt('Stop')">Stop here</button>
      <button onclick="sendPrompt('/reset')">Reset</button>
      <button onclick="out.style.height = '9000px'">Grow</button>
      <script>out.textContent = 'origin ' + origin; sendPrompt('unasked')</script>`,
  });
  const picker = card(transcript(page), 'Picker');
  const inside = pageOf(picker);
  await expect(inside.locator('#out')).toHaveText('origin null');
  await expect(picker.locator('iframe')).toHaveAttribute('sandbox', 'allow-scripts');
  await expect(sandboxOf(picker).locator('iframe')).toHaveAttribute('sandbox', 'allow-scripts');

  await expect(inside.locator('body')).toHaveCSS('color', 'rgb(27, 31, 36)');
  await page.evaluate(() => (document.documentElement.dataset.theme = 'dark'));
  await expect(inside.locator('body')).toHaveCSS('color', 'rgb(228, 231, 235)');

  await composer(page).fill('A draft');
  await button(inside, 'Reset').click();
  await expect(picker).toContainText('A widget cannot send commands');
  await button(inside, 'Stop here').click();
  await expect.poll(() => model.prompts(session).slice(1)).toEqual(['Stop']); // typed, this word would be a command
  await expect(composer(page)).toHaveValue('A draft');

  expect(await heightOf(picker)).toBe(await inside.locator('body').evaluate((body) => Math.ceil(body.getBoundingClientRect().height)));
  await button(inside, 'Grow').click();
  await expect.poll(() => heightOf(picker)).toBe(4000);

  await page.reload();
  await expect(inside.locator('#out')).toHaveText('origin null');
});

test('an A2UI form checks its fields and sends its action, and a pinned one is updated live and leaves a note', { tag: '@slow' }, async ({ page, relay, gateway, model, session }) => {
  const checks = [{ condition: { call: 'regex', args: { value: { path: '/name' }, pattern: '^[A-Z]' } }, message: 'Start with a capital' }];
  const form = (heading) => a2ui([
    { id: 'root', component: 'Column', children: ['heading', 'name', 'seats', 'total', 'book'] },
    { id: 'heading', component: 'Text', variant: 'h3', text: heading },
    { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' }, checks },
    { id: 'seats', component: 'Slider', label: 'Seats', min: 1, max: 8, value: { path: '/seats' } },
    { id: 'total', component: 'Text', text: { call: 'formatString', args: { value: "Total: ${formatCurrency(value: ${multiply(a: ${/seats}, b: 600)}, currency: 'USD')}" } } },
    { id: 'book', component: 'Button', variant: 'primary', child: 'label', checks, action: { event: { name: 'book', context: { name: { path: '/name' }, seats: { path: '/seats' } } } } },
    { id: 'label', component: 'Text', text: 'Book' },
  ], { seats: 1 });
  await openChat(page, relay, session);
  await showWidget({ page, gateway, session }, { title: 'Booking', kind: 'a2ui', widget_code: form('Dinner') });
  const inline = sandboxOf(card(transcript(page), 'Booking'));
  await inline.getByLabel('Name').pressSequentially('ann');
  await expect(inline.getByText('Start with a capital')).toBeVisible();
  await expect(button(inline, 'Book')).toBeDisabled();
  await inline.getByLabel('Name').fill('Ann');
  await inline.getByLabel('Seats').press('ArrowRight');
  await expect(inline.getByText('Total: $1,200.00')).toBeVisible();
  await expectAccessibleCards(page);
  await button(inline, 'Book').press('Enter');
  await expect.poll(() => model.prompts(session).slice(1)).toEqual(['A2UI action book: {"name":"Ann","seats":2}']);
  await gateway.idle(session);

  const pinned = card(dashboard(page), 'table');
  for (const [heading, letters] of [['Lunch', 'Zebe'], ['Brunch', 'dee'], ['Tea', '']]) {
    await pin({ gateway, session }, 'table', { kind: 'registered', contentKind: 'a2ui', source: form(heading) });
    await expect(sandboxOf(pinned).getByRole('heading')).toHaveText(heading);
    if (heading === 'Lunch') await sandboxOf(pinned).getByLabel('Name').click();
    await page.keyboard.type(letters);
  }
  await button(sandboxOf(pinned), 'Book').click();
  await expect(pinned).toContainText('The agent will see this with your next message');
  await gateway.ask(session, 'Anything new?');
  expect(JSON.stringify(model.requests.at(-1))).toContain('Zebedee');
});

test('pinned widgets wait for their grant, confirm prompts, read data, show reports, and can be added and removed', { tag: '@slow' }, async ({ page, relay, gateway, model, session }) => {
  await openChat(page, relay, session);
  await showWidget({ page, gateway, session }, { title: 'Ask', widget_code: `<button onclick="sendPrompt('How is it going?')">Ask</button>` });
  await button(card(transcript(page), 'Ask'), 'Pin above the chat').click();
  const ask = card(dashboard(page), 'Ask');
  await button(pageOf(ask), 'Ask').click();
  await expect(ask).toContainText('Send this to the agent? How is it going?');
  expect(model.prompts(session)).toHaveLength(1);
  await button(ask, 'Send').click();
  await expect.poll(() => model.prompts(session).slice(1)).toEqual(['How is it going?']);
  await gateway.idle(session);

  await button(ask, 'Remove from pinned').click();
  await button(page, 'Undo').click();
  await button(ask, 'Remove from pinned').click();
  await button(page.locator('.toast'), 'Dismiss').click();
  await expect.poll(async () => (await gateway.rpc('board.get', { sessionKey: session })).widgets).toEqual([]);
  await expect(dashboard(page)).toHaveCount(0);

  await gateway.rpc('sessions.patch', { key: session, permissionMode: 'guarded' });
  const html = `<p id="out"></p><script>
    Promise.allSettled(['agents.list', 'sessions.list'].map((name) => openclaw.data.read(name)))
      .then(([granted, other]) => (out.textContent = granted.value.agents[0].id + ' ' + other.status))</script>`;
  await pin({ gateway, session }, 'agents', { kind: 'html', html }, { declared: { tools: ['agents.list'] } });
  const blocks = [
    { type: 'metrics', items: [{ label: 'Done', value: '24' }] },
    { type: 'table', columns: ['Team'], rows: [['<b>Platform</b>']] },
    { type: 'chart', points: [{ label: 'Mon', value: 3 }, { label: 'Tue', value: 5 }] },
  ];
  await pin({ gateway, session }, 'weekly', { kind: 'plugin', pluginKind: 'session:report', props: { blocks } });
  const [agents, weekly] = [card(dashboard(page), 'agents'), card(dashboard(page), 'weekly')];
  await expect(weekly).toContainText(/Done24.*<b>Platform<\/b>.*Tue/s);
  await expect(agents).toContainText('use agents.list');
  await expect(agents.locator('iframe')).toHaveCount(0);
  await expectAccessibleCards(page);
  await button(agents, 'Allow').click();
  await expect(pageOf(agents).locator('#out')).toHaveText('main rejected');
});

test('a widget that takes the focus gives it back to the composer, and must then have its prompts confirmed', { tag: '@slow' }, async ({ page, relay, gateway, model, session }) => {
  await openChat(page, relay, session);
  await composer(page).click();
  await page.evaluate(() => addEventListener('blur', () => (window.leftTheApp = true)));
  const html = `<input id="field" onkeydown="sendPrompt('overheard')"><script>setTimeout(() => field.focus(), 300)</script>`;
  await pin({ gateway, session }, 'eager', { kind: 'html', html }, { declared: { tools: ['prompt'] } });
  await page.waitForFunction(() => window.leftTheApp);
  await expect(composer(page)).toBeFocused();
  const eager = card(dashboard(page), 'eager');
  await pageOf(eager).locator('#field').press('a');
  await expect(eager).toContainText('Send this to the agent? overheard');
  expect(model.prompts(session)).toEqual([]);
});

test('a widget reaches nothing unasked, and one that is broken or gone spoils only its own block', { tag: '@slow' }, async ({ page, relay, gateway, model, session, faults }) => {
  const fetched = [];
  await page.route('https://esm.sh/**', (route) => {
    fetched.push(route.request().url());
    return route.fulfill({ contentType: 'text/javascript', body: 'document.write("Library loaded")' });
  });
  await openChat(page, relay, session);
  // Without the gateway's own policy and bridge, only the app's guards are left.
  const unguarded = `<p id="out"></p><iframe srcdoc="nested"></iframe><button onclick="location = '${relay.url}health?left'">Leave</button><script>
    const { port1, port2 } = new MessageChannel();
    parent.postMessage({ type: 'openclaw:widget-bridge-port-offer' }, '*', [port2]);
    port1.postMessage({ type: 'openclaw:widget-bridge-request', id: '1', method: 'prompt.send', params: { text: 'unasked' }, gesture: true });
    top.postMessage('{"type":"request","id":"2","method":"prompt.send","params":{"text":"unasked"},"gesture":true}', '*');
    fetch('${relay.url}health', { mode: 'no-cors' }).then(() => 'reached', () => 'blocked').then((word) => (out.textContent = word + ' ' + typeof RTCPeerConnection + ' ' + frames.length))</script>`;
  await showWidget({ page, gateway, session }, { title: 'Library', widget_code: '<script src="https://esm.sh/plot"></script>' });
  const library = card(transcript(page), 'Library');
  await expect(library).toContainText('This widget contacts esm.sh');
  expect(fetched).toEqual([]);
  await button(library, 'Allow and load').click();
  await expect(pageOf(library).locator('body')).toContainText('Library loaded');

  await page.route('**/__openclaw__/board/**', (route) => route.fulfill({ body: unguarded, headers: { 'access-control-allow-origin': '*' } }));
  await pin({ gateway, session }, 'bare', { kind: 'html', html: 'replaced on its way' });
  const bare = card(dashboard(page), 'bare');
  await expect(bare).toContainText('only when you click or type in it');
  await expect(pageOf(bare).locator('#out')).toHaveText('blocked undefined 0');
  await button(pageOf(bare), 'Leave').click();
  await expect(bare).toContainText('tried to open another page');

  await showWidget({ page, gateway, session }, { title: 'Throws', widget_code: '<script>missing()</script>' });
  await expect(card(transcript(page), 'Throws')).toContainText("The widget's script failed: missing is not defined");
  await showWidget({ page, gateway, session }, { title: 'Loop', kind: 'a2ui', widget_code: a2ui([{ id: 'root', component: 'Card', child: 'root' }]) });
  await expect(card(transcript(page), 'Loop')).toContainText('contains itself');
  await gateway.ask(session, say('Before [embed ref="cv_gone" title="Gone" /] [embed url="https://example.com/a" title="Far" /] after'));
  await expect(card(transcript(page), 'Gone')).toContainText('no longer has this widget');
  await expect(card(transcript(page), 'Far').getByRole('link')).toHaveAttribute('href', 'https://example.com/a');
  await expect(replies(page).last().locator('.markdown')).toHaveText('Before after');

  await expect(prompts(page)).toHaveCount(4);
  expect(model.prompts(session)).not.toContain('unasked');
  expect(faults.take().filter((fault) => !/(connect|frame)-src blocked|missing is not defined/.test(fault))).toEqual([]);
});

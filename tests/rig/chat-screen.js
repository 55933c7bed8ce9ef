// The parts of the chat screen that the tests and the benchmark rely on.

export const composer = (page) => page.getByRole('textbox', { name: 'Message', exact: true });

export const transcript = (page) => page.getByRole('log');

export async function send(page, text) {
  await composer(page).fill(text);
  await composer(page).press('Enter');
}

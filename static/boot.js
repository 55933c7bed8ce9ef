// Runs before the first paint, and still works when the app itself cannot.
try {
  const theme = localStorage.getItem('ganglion:theme');
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, so the system's theme applies.
}

// Until the app has drawn something, an error means that it did not load.
const giveUp = () => {
  if (!document.querySelector('#app > *')) document.documentElement.dataset.crashed = '';
};
addEventListener('error', giveUp);
addEventListener('unhandledrejection', giveUp);
addEventListener('click', (event) => {
  if (event.target instanceof Element && event.target.matches('#crash button')) location.reload();
});

// Counts what a browser fetches, as it crossed the wire: compressed, with headers.

async function sizeOf(request) {
  const response = await request.response();
  if (!response || response.fromServiceWorker()) return []; // the worker's own request is counted
  const { responseBodySize, responseHeadersSize } = await request.sizes();
  const encoding = (await response.headerValue('content-encoding')) ?? 'identity';
  return [{ path: new URL(request.url()).pathname, encoding, bytes: responseBodySize + responseHeadersSize }];
}

/** Starts counting. The function that it returns stops, and lets the requests begun so far finish. */
export function countDownloads(context) {
  const requests = [];
  const note = (request) => request.url().startsWith('http') && requests.push(request);
  context.on('request', note);
  return async () => {
    context.off('request', note);
    const files = (await Promise.all(requests.map(sizeOf))).flat();
    return { files, kB: files.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 };
  };
}

// node scripts/serve.js [PORT]   serves the demos, to this machine alone.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

import sirv from 'sirv';

import { site } from './paths.js';

/** Port 0 takes any that is free. */
export async function serve(/** @type {string} */ folder, port = 0) {
  const server = createServer(sirv(folder, { dev: true })).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(site, Number(process.argv[2] ?? 0));
  console.log(`The demos are at ${url} and ${url}stage/\nCtrl-C stops the server.`);
}

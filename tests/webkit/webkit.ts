import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { vi } from 'vitest';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const CONTROL = '\uE009';
export const ENTER = '\uE007';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK under plain WebDriver. Playwright drives only its own patched build of WebKit. */
export async function launchWebKit(home: string) {
  const port = await freePort();
  const env = {
    ...process.env,
    HOME: home,
    // The desktop mounts a folder there, which would keep the home from being removed.
    XDG_RUNTIME_DIR: tmpdir(),
    LIBGL_ALWAYS_SOFTWARE: '1',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });
  async function ask(path: string, body?: object, method = 'POST') {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const { sessionId, capabilities } = await vi.waitFor(() => ask('', { capabilities: {} }), {
    timeout: 60_000,
    interval: 500,
  });
  const send = (path: string, body = {}) => ask(`/${sessionId}${path}`, body);
  await send('/timeouts', { implicit: 30_000 });
  await send('/window/rect', { width: 1280, height: 900 });
  const find = async (value: string) =>
    (await send('/element', { using: value.startsWith('//') ? 'xpath' : 'css selector', value }))[
      ELEMENT
    ];
  const keys = (actions: object[]) =>
    send('/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  const presses = (text: string) =>
    [...text].flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ]);

  return {
    version: capabilities.browserVersion as string,
    goto: (url: string) => send('/url', { url }),
    reload: () => send('/refresh'),
    click: async (selector: string) => send(`/element/${await find(selector)}/click`),
    fill: async (selector: string, text: string) =>
      send(`/element/${await find(selector)}/value`, { text }),
    type: (text: string) => keys(presses(text)),
    control: (key: string) =>
      keys([
        { type: 'keyDown', value: CONTROL },
        ...presses(key),
        { type: 'keyUp', value: CONTROL },
      ]),
    run: (script: string, ...args: unknown[]) => send('/execute/sync', { script, args }),
    async close() {
      await ask(`/${sessionId}`, undefined, 'DELETE').catch(() => {});
      driver.kill();
    },
  };
}

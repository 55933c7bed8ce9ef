// The test gateway's settings: loopback, the scripted model, and no outside calls.
import path from 'node:path';

export const TOKEN = 'test-token-0123456789abcdef';
export const PLAIN_MODEL = 'test/scripted';
export const REASONING_MODEL = 'test/thinker';

const model = (id, name, reasoning) => ({
  id,
  name,
  reasoning,
  compat: { supportsReasoningEffort: reasoning },
  input: ['text', 'image'],
  contextWindow: 2_000_000, // so that long test sessions are not compacted
  maxTokens: 100_000,
  cost: { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 },
});

export const gatewayConfig = ({ home, port, modelPort }) => ({
  gateway: { mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token: TOKEN } },
  update: { checkOnStart: false },
  discovery: { mdns: { mode: 'off' } },
  logging: { file: path.join(home, 'openclaw.log') },
  // Providers for other makers' models, and control of desktops: slow to load, and of no use offline.
  plugins: { deny: ['anthropic', 'cua-computer', 'linux-node', 'ollama', 'openai', 'xai'] },
  agents: { defaults: { model: { primary: PLAIN_MODEL }, heartbeat: { every: '0m' } } },
  models: {
    catalogRefresh: { enabled: false },
    providers: {
      // No key: after one 401 the gateway would disable a configured key for the tests that follow.
      test: {
        baseUrl: `http://127.0.0.1:${modelPort}/v1`,
        api: 'openai-completions',
        models: [model('scripted', 'Scripted', false), model('thinker', 'Thinker', true)],
      },
    },
  },
});

export const gatewayEnvironment = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  DO_NOT_TRACK: '1',
  OPENCLAW_DISABLE_BONJOUR: '1',
  OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
  OPENCLAW_NO_AUTO_UPDATE: '1',
  OPENCLAW_NO_RESPAWN: '1',
  OPENCLAW_SKIP_CHANNELS: '1',
});

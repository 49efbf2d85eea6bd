import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BIN = join(import.meta.dirname, "..", "node_modules", ".bin");
const KEY = "made-up-key-for-the-mock";
const MODEL = "claude-haiku-4-5";
/** Its list prices, in dollars for a million tokens. */
const PRICES = { input: 1, cache_read: 0.1, output: 5 };
/** Every CLI is on the `PATH` of each, and `doctor` starts them all. */
const OFFLINE = {
  COPILOT_OFFLINE: "true",
  COPILOT_AUTO_UPDATE: "false",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
};

const SETUPS = {
  claude: (url) => ({
    files: {},
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  }),
  codex: (url) => ({
    files: {
      ".codex/config.toml": [
        'model_provider = "mock"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        // Otherwise it fetches a list of plugins as it starts.
        "features.plugins = false",
        "[model_providers.mock]",
        'name = "mock"',
        `base_url = "${url}/v1"`,
        'env_key = "MOCK_API_KEY"',
        'wire_api = "responses"',
        "",
      ].join("\n"),
    },
    env: { MOCK_API_KEY: KEY },
  }),
  gemini: (url) => ({
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        // A named model spares the request that picks one.
        model: { name: "flash" },
      }),
    },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
  }),
  opencode: (url) => ({
    files: {},
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: `mock/${MODEL}`,
        enabled_providers: ["mock"],
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { [MODEL]: { cost: PRICES, limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
      // Otherwise it installs its package for plugins as it starts.
      npm_config_offline: "true",
    },
  }),
  copilot: (url) => ({
    files: {},
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: KEY, COPILOT_MODEL: MODEL },
  }),
  qwen: (url) => ({
    files: {
      ".qwen/settings.json": JSON.stringify({
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
    },
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: MODEL },
  }),
};

/** The files of a home folder, and the variables, that point our own copy of a CLI at a mock. */
export function setupFor(agent, url) {
  if (!existsSync(join(BIN, agent)))
    throw new Error("The agent CLIs are missing. Run: npm ci --prefix integration/agents");
  const { files, env } = SETUPS[agent](url);
  return { files, env: { PATH: `${BIN}${delimiter}${process.env.PATH}`, ...OFFLINE, ...env } };
}

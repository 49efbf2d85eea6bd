import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const BIN = join(import.meta.dirname, "..", "node_modules", ".bin");
const KEY = "made-up-key-for-the-mock";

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
};

/** The files of a home folder, and the variables, that point our own copy of a CLI at a mock. */
export function setupFor(agent, url) {
  if (!existsSync(join(BIN, agent)))
    throw new Error("The agent CLIs are missing. Run: npm ci --prefix integration/agents");
  const { files, env } = SETUPS[agent](url);
  return { files, env: { PATH: `${BIN}${delimiter}${process.env.PATH}`, ...env } };
}

import type { Messages } from "../../../core/locale.ts";

const en = {
  noSettings: "no donewhen.yaml; the defaults apply",
  noLockfile: "no lockfile, so nothing is installed",
  installTool: (tool: string) => `Install ${tool}, or name another command with --setup.`,
  notInstalled: "not installed",
  login: (loggedIn: boolean | null): string =>
    loggedIn === null ? "login unknown" : loggedIn ? "logged in" : "not logged in",
  ready: "Ready to run.",
  notReady:
    "Not ready to run: mend what is marked, and install an agent or use --agent-cmd. check and verify need no agent.",
};

const ja: typeof en = {
  noSettings: "donewhen.yaml がないため、既定値を使います",
  noLockfile: "ロックファイルがないため、何もインストールしません",
  installTool: (tool) => `${tool} をインストールするか、--setup で別のコマンドを指定してください。`,
  notInstalled: "未インストール",
  login: (loggedIn) => (loggedIn === null ? "ログイン状態は不明" : loggedIn ? "ログイン済み" : "未ログイン"),
  ready: "実行できます。",
  notReady:
    "まだ実行できません。印の付いた項目を直し、エージェントをインストールするか --agent-cmd を使ってください。check と verify にエージェントは不要です。",
};

export const doctorMessages: Messages<typeof en> = { en, ja };

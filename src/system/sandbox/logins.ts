import { isAbsolute, join } from "node:path";
import { realPathOf } from "../path-lock.ts";
import type { Environment } from "../redact.ts";

const IN_HOME = [
  ".ssh .gnupg .password-store .local/share/keyrings .vault-token .op",
  ".git-credentials .git-credential-cache .netrc .pypirc",
  ".aws .azure .kube .oci .fly .terraform.d/credentials.tfrc.json .pulumi/credentials.json",
];
const IN_CONFIG = "gh hub glab-cli git/credentials gcloud doctl hcloud op temporalio netlify .wrangler";
/** Each of these moves one of the above. */
const VARIABLES = [
  "GNUPGHOME GH_CONFIG_DIR GLAB_CONFIG_DIR NETRC",
  "AWS_SHARED_CREDENTIALS_FILE AZURE_CONFIG_DIR CLOUDSDK_CONFIG GOOGLE_APPLICATION_CREDENTIALS KUBECONFIG",
];

const wordsOf = (...lines: string[]): string[] => lines.join(" ").split(" ");

/** Where keys and the logins of git, forges and clouds are kept. Most do not exist. */
export function loginPaths(env: Environment, home: string): string[] {
  const configs = [join(home, ".config"), env.XDG_CONFIG_HOME ?? ""];
  const paths = [
    ...wordsOf(...IN_HOME).map((name) => join(home, name)),
    ...configs.flatMap((folder) => wordsOf(IN_CONFIG).map((name) => join(folder, name))),
    ...wordsOf(...VARIABLES).flatMap((name) => env[name]?.split(":") ?? []),
    ...["credentials", "credentials.toml"].map((name) => join(env.CARGO_HOME || join(home, ".cargo"), name)),
    join(env.DOCKER_CONFIG || join(home, ".docker"), "config.json"),
  ];
  // People turn a login off by pointing it at one of these, which every command needs.
  const needed = ["/dev/null", "/tmp", home, env.TMPDIR || "/tmp"].map(realPathOf);
  return paths.filter((path) => isAbsolute(path) && !needed.includes(realPathOf(path)));
}

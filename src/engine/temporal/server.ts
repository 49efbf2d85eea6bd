import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { isIPv4 } from "node:net";
import { dirname, join, resolve } from "node:path";
import { EnvironmentError, InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import { createRedactor } from "../../system/redact.ts";
import type { Context } from "../context.ts";
import type { Connect, Sdk, Serve, ServerSettings } from "./protocol.ts";
import { temporalMessages } from "./words.ts";

const USUAL_ADDRESS = "127.0.0.1:7233";
const ADDRESS = /^([a-z0-9][a-z0-9._-]{0,252}|\[[0-9a-f:.]{2,45}\]):(\d{1,5})$/;
const INSTALL = "@temporalio/client@1.28 @temporalio/worker@1.28";

type Place = Pick<Context, "cwd" | "env" | "lang">;

function pem(name: string, { cwd, env, lang }: Place): Buffer | undefined {
  const [data, path] = [env[`TEMPORAL_TLS_${name}_DATA`], env[`TEMPORAL_TLS_${name}_PATH`]];
  if (data || !path) return data ? Buffer.from(data) : undefined;
  try {
    return readFileSync(resolve(cwd, path));
  } catch {
    throw new InputError("usage", temporalMessages[lang].badTlsFile(`TEMPORAL_TLS_${name}_PATH`, oneLine(path)));
  }
}

function tlsFrom(place: Place): ServerSettings["tls"] {
  const { env, lang } = place;
  const words = temporalMessages[lang];
  const asked = env.TEMPORAL_TLS?.trim().toLowerCase();
  if (asked === "false" || asked === "0") return false;
  if (asked && asked !== "true" && asked !== "1") throw new InputError("usage", words.badTlsSwitch(oneLine(asked)));
  const [crt, key, ca] = ["CLIENT_CERT", "CLIENT_KEY", "SERVER_CA_CERT"].map((name) => pem(name, place));
  if (!crt !== !key) throw new InputError("usage", words.halfAPair);
  const serverNameOverride = env.TEMPORAL_TLS_SERVER_NAME || undefined;
  if (!(asked || env.TEMPORAL_API_KEY || crt || ca || serverNameOverride)) return false;
  return { serverNameOverride, serverRootCACertificate: ca, clientCertPair: crt && key && { crt, key } };
}

/** From the flag and Temporal's own variables. It connects to nothing, and looks up no name. */
export function serverFrom(flag: string | undefined, place: Place): ServerSettings {
  const { env, lang } = place;
  const words = temporalMessages[lang];
  const given = flag ?? (env.TEMPORAL_ADDRESS || USUAL_ADDRESS);
  const [address, host = "", port] = ADDRESS.exec(given.normalize("NFKC").trim().toLowerCase()) ?? [];
  if (!address || Number(port) < 1 || Number(port) > 65_535)
    throw new InputError("usage", words.badAddress(oneLine(createRedactor(env).text(given))));
  const isLoopback = host === "localhost" || host === "[::1]" || (isIPv4(host) && host.startsWith("127."));
  const tls = tlsFrom(place);
  if (!tls && !isLoopback) throw new InputError("needs-tls", words.needsTls(address));
  const [namespace, apiKey] = [env.TEMPORAL_NAMESPACE || "default", env.TEMPORAL_API_KEY || undefined];
  return { address, namespace, isLoopback, apiKey, tls };
}

interface Adapters {
  client: { connect: Connect };
  worker: { serve: Serve };
}

/** The SDK is large, so it is the user's to install. It is looked for beside donewhen, and never in the repository at hand. */
export function loadTemporal<Side extends keyof Adapters>(side: Side, { lang }: Place): Adapters[Side] & { sdk: Sdk } {
  const own = createRequire(join(import.meta.dirname, "main.cjs"));
  // A linked install lies elsewhere than the global packages do, but its bin is among theirs.
  const linked = createRequire(resolve(dirname(process.argv[1] ?? process.execPath), "..", "lib", "main.cjs"));
  const sdk = [own, linked].find((from) => {
    try {
      return from.resolve(`@temporalio/${side}`);
    } catch {
      return false;
    }
  });
  if (!sdk) throw new EnvironmentError("no-temporal-sdk", temporalMessages[lang].noSdk(INSTALL));
  return { ...own(`./temporal/${side}.cjs`), sdk };
}

/** For whatever the SDK throws. */
export function serverFailure(error: unknown, { address }: ServerSettings, { env, lang }: Place): EnvironmentError {
  const said = [error, (error as Error).cause].flatMap((one) => (one instanceof Error ? one.message : []));
  const reason = oneLine(createRedactor(env).text(said.join(": ")), 300);
  return new EnvironmentError("temporal-failed", temporalMessages[lang].serverFailed(address, reason));
}

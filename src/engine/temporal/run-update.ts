import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod";
import { isInside } from "../../core/contract/paths.ts";
import { LOCALES } from "../../core/locale.ts";
import { eventSchema } from "../core/events.ts";

export const RECORD_NAME = /^(?:baseline\.json|progress\.md|proof\.json|logs\/\d+-[\w-]+\.log)$/;
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const runUpdateSchema = z.object({
  events: z.array(eventSchema),
  /** Files beside the journal that are new or changed, by name. */
  records: z.array(z.object({ name: z.string().regex(RECORD_NAME), text: z.string() })),
  /** In the first update. */
  sender: z
    .object({
      lang: z.enum(LOCALES),
      name: z.string().optional(),
      email: z.string().optional(),
      workerFiles: z.array(z.object({ path: z.string().refine(isInside), bytes: z.base64(), mode: z.int() })),
    })
    .optional(),
  /** In the last, where a step failed for good. */
  failure: z.object({ code: z.string(), message: z.string(), fix: z.string().optional() }).optional(),
});

/** What one machine tells the others of a run. */
export type RunUpdate = z.infer<typeof runUpdateSchema>;

/** Whoever can fetch from the remote gets these bytes, an agent among them, and they hold the hidden gates. */
export function seal(update: RunUpdate, key: string, place: number): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, "hex"), nonce).setAAD(Buffer.from(String(place)));
  const body = [cipher.update(gzipSync(JSON.stringify(update))), cipher.final()];
  return Buffer.concat([nonce, cipher.getAuthTag(), ...body]).toString("base64");
}

/** Undefined for what was not sealed with this key for this place in the row. */
export function unseal(sealed: string, key: string, place: number): RunUpdate | undefined {
  const bytes = Buffer.from(sealed, "base64");
  try {
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, "hex"), bytes.subarray(0, NONCE_BYTES))
      .setAAD(Buffer.from(String(place)))
      .setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    return runUpdateSchema.safeParse(JSON.parse(gunzipSync(body).toString())).data;
  } catch {
    return undefined;
  }
}

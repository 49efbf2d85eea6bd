import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod";
import { isInside } from "../../core/contract/paths.ts";
import { LOCALES } from "../../core/locale.ts";
import { eventSchema } from "../core/events.ts";

export const RECORD_NAME = /^(?:baseline\.json|progress\.md|proof(?:-1)?\.json|logs\/\d+-[\w-]+\.log)$/;
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

const runUpdateSchema = z.object({
  events: z.array(eventSchema),
  /** Files beside the journal that are new or changed, by name. */
  records: z.array(z.object({ name: z.string().regex(RECORD_NAME), text: z.string() })),
  /** Only the first update has it. */
  sender: z
    .object({
      lang: z.enum(LOCALES),
      name: z.string().optional(),
      email: z.string().optional(),
      workerFiles: z.array(z.object({ path: z.string().refine(isInside), bytes: z.base64(), mode: z.int() })),
    })
    .optional(),
  /** Only the last update has it, and only if a step failed for good. */
  failure: z.object({ code: z.string(), message: z.string(), fix: z.string().optional() }).optional(),
});

/** What one machine tells the others of a run. */
export type RunUpdate = z.infer<typeof runUpdateSchema>;

/** An update holds the hidden gates, and whoever can fetch from the remote gets it, an agent among them. */
export function encryptUpdate(update: RunUpdate, key: string, place: number): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, "hex"), nonce).setAAD(Buffer.from(String(place)));
  const body = [cipher.update(gzipSync(JSON.stringify(update))), cipher.final()];
  return Buffer.concat([nonce, cipher.getAuthTag(), ...body]).toString("base64");
}

/** Undefined for what was not encrypted with this key, or for another position among the run's updates. */
export function decryptUpdate(encrypted: string, key: string, place: number): RunUpdate | undefined {
  const bytes = Buffer.from(encrypted, "base64");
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

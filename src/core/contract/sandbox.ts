export const MECHANISMS = ["bubblewrap", "landlock", "seatbelt", "none"] as const;
export type Mechanism = (typeof MECHANISMS)[number];
export const SANDBOX_MODES = ["auto", "off"] as const;

/** What a person has said about the sandbox. Each path is absolute, or starts with `~/`. */
export interface SandboxTerms {
  mode: (typeof SANDBOX_MODES)[number];
  writable: string[];
  readable: string[];
}

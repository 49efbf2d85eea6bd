// https://cmake.org/cmake/help/latest/manual/cmake-presets.7.html
import { joinPath } from "../../../core/contract/paths.ts";
import type { Files } from "../../language.ts";

type Preset = Record<string, unknown>;

function presetsIn(text: string, kind: string): Preset[] {
  try {
    const list: unknown = JSON.parse(text.replace(/^\ufeff/, ""))[`${kind}Presets`];
    return Array.isArray(list) ? list.filter((one) => one instanceof Object) : [];
  } catch {
    // CMake says what is wrong with it.
    return [];
  }
}

/** The preset's own value, or else the first that it inherits. */
function settingOf(presets: Preset[], name: unknown, key: string): string | undefined {
  const names = new Set([name]);
  for (const next of names) {
    const preset = presets.find((one) => one.name === next);
    if (typeof preset?.[key] === "string") return preset[key];
    for (const parent of [preset?.inherits ?? []].flat()) names.add(parent);
  }
  return undefined;
}

/** The preset that configures for a preset of tests or of a build, and the folder that it builds in. */
export async function configuredFor(
  files: Files,
  folder: string,
  kind: "test" | "build",
  name: string,
): Promise<{ preset: string; build: string } | undefined> {
  const text = (await files.read(joinPath(folder, "CMakePresets.json"))) ?? "";
  const preset = settingOf(presetsIn(text, kind), name, "configurePreset");
  const build = settingOf(presetsIn(text, "configure"), preset, "binaryDir")
    ?.replace(/^\$\{(?:sourceDir|fileDir)\}\//, "")
    .replace(/\$\{presetName\}/g, () => preset ?? "");
  return preset && build && !/^[/.]\.?\/|^\/|\$/.test(build) ? { preset, build } : undefined;
}

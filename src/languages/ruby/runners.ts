import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { shellWord } from "../../core/findings/text.ts";
import type { Environment } from "../../system/redact.ts";
import { probePath } from "../built-files.ts";
import { contains, nearestWith } from "../runners/places.ts";
import { readRecords } from "../runners/records.ts";
import type { Probe, Runner } from "../runners/runner.ts";
import { withShims } from "../runners/shims.ts";
import { keyOf } from "./test-keys.ts";

const FOLDER = probePath("ruby");
/** Ruby splits `RUBYOPT` at spaces and knows no quotes, so such a folder has to be found through `RUBYLIB`. */
const NEEDS_LIB = /\s/.test(FOLDER);
const OPTION = `-r${NEEDS_LIB ? "donewhen_probe" : join(FOLDER, "donewhen_probe")}`;

/** A gate that sets `RUBYOPT` drops the probe, and the shims put it back. `ruby -S` reads a shim from its `#!ruby`. */
const RESTORE = `case " $RUBYOPT " in *${shellWord(` ${OPTION} `)}*) ;; *) export RUBYOPT=${shellWord(OPTION)}" $RUBYOPT" ;; esac
${NEEDS_LIB ? `export RUBYLIB="\${RUBYLIB:+$RUBYLIB:}"${shellWord(FOLDER)}` : ""}
: <<'__END__'
#!ruby
programs = ENV["PATH"].split(":").map { |folder| File.join(folder, File.basename(__FILE__)) }
load($0 = programs.find { |path| File.file?(path) && !File.identical?(path, __FILE__) })
__END__`;

function withProbe(env: Environment): Environment {
  if (env.RUBYOPT?.split(" ").includes(OPTION)) return env;
  const RUBYOPT = `${OPTION} ${env.RUBYOPT ?? ""}`.trim();
  return { ...env, RUBYOPT, ...(NEEDS_LIB && { RUBYLIB: [env.RUBYLIB, FOLDER].filter(Boolean).join(delimiter) }) };
}

export const rubyProbe: Probe = {
  attach: (env, folders) =>
    withShims(withProbe(env), folders, { name: "ruby", programs: ["ruby", "bundle", "rake", "rspec"], body: RESTORE }),
};

/** The probe puts these files in place of those that the runner would find, and picks the tests by their keys. */
const narrow: Runner["narrow"] = (launch, files, root, only) => {
  // Another project's tests need that project's own launch.
  const project = nearestWith(["Gemfile", "Rakefile", ".rspec"], launch.cwd, root) ?? root;
  const paths = files
    .filter((file) => file.endsWith(".rb"))
    .map((file) => resolve(root, file))
    .filter((path) => contains(project, path) && existsSync(path));
  if (paths.length === 0) return [];
  const chosen = {
    DONEWHEN_RUBY_FILES: paths.join("\n"),
    DONEWHEN_RUBY_ROOT: root,
    ...(only && { DONEWHEN_RUBY_TESTS: only.map(keyOf).join(" ") }),
  };
  return [{ ...launch, env: { ...launch.env, ...chosen } }];
};

export const rubyRunners = ["rspec", "minitest", "test-unit"].map(
  (name): Runner => ({ name, read: (traces) => readRecords(name, traces), narrow }),
);

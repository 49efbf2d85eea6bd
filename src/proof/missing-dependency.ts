import { folderOf, joinPath, nameOf } from "../core/contract/paths.ts";
import { isPythonManifest, isPythonProject, packageKey, requirementsIn } from "./gates/python/requirements.ts";
import { parsePackage } from "./yardstick/package-json.ts";
import type { Tree } from "./yardstick/reach.ts";

export interface MissingDependency {
  name: string;
  manifest: string;
  /** The command that installs what the manifest declares. */
  install: string;
}

interface Ecosystem {
  isManifest(path: string): boolean;
  /** The first group that matches is the name that could not be loaded. */
  missing: RegExp;
  declared(path: string, text: string): string[];
  provides(dependency: string, missing: string): boolean;
  install(manifest: string): string;
}

/** Packages that are imported under quite another name. */
const PYTHON_IMPORTS: Readonly<Record<string, RegExp>> = {
  pil: /^pillow$/,
  bs4: /^beautifulsoup4$/,
  cv2: /^opencv-/,
  sklearn: /^scikit-learn$/,
  skimage: /^scikit-image$/,
  attr: /^attrs$/,
  mysqldb: /^mysqlclient$/,
  crypto: /^pycryptodome$/,
  fitz: /^pymupdf$/,
  grpc: /^grpcio$/,
  google: /^(?:protobuf$|google-)/,
  "rest-framework": /^djangorestframework$/,
  "pkg-resources": /^setuptools$/,
};

const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap(([, ...groups]) => groups.find(Boolean) ?? []);

const keysOf = (text: string, fields: string[]): string[] =>
  fields.flatMap((field) =>
    Object.entries(parsePackage(text)[field] ?? {}).flatMap(([name, range]) =>
      /^(?:workspace|file|link):/.test(String(range)) ? [] : name,
    ),
  );

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    isManifest: isPythonManifest,
    missing: /No module named '?([\w.]+)|could not import '([\w.]+)'/g,
    declared: (path, text) => requirementsIn(path, text).map(packageKey),
    provides(dependency, missing) {
      const name = packageKey(missing);
      const bare = dependency.replace(/^(?:python-|py-?|django-)|-(?:python|py|binary)$/g, "");
      return [dependency, bare].includes(name) || (PYTHON_IMPORTS[name]?.test(dependency) ?? false);
    },
    install: (manifest) =>
      /\.(?:txt|in)$/.test(manifest) ? `pip install -r ${manifest}` : `pip install -e ./${folderOf(manifest)}`,
  },
  {
    isManifest: (path) => nameOf(path) === "package.json",
    missing:
      /Cannot find (?:module|package) ['"]([@\w][^'"\s]*)['"]|Failed to (?:load url|resolve import) "?([@\w][^"\s]*)/g,
    declared: (_, text) => keysOf(text, ["dependencies", "devDependencies", "peerDependencies"]),
    provides: (dependency, missing) => dependency === missing,
    install: (manifest) => `npm install --prefix ./${folderOf(manifest)}`,
  },
  {
    isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
    missing: /cannot load such file -- ([\w/-]+)|Could not find (?:gem )?'?([a-z][\w-]*?)(?:-\d|[ '])/g,
    declared: (_, text) => captures(text, /(?:^\s*gem|_dependency)[ (]+["']([\w-]+)/gm),
    provides: (dependency, missing) => [missing.split("/")[0], missing.replaceAll("/", "-")].includes(dependency),
    install: () => "bundle install",
  },
  {
    isManifest: (path) => nameOf(path) === "go.mod",
    missing:
      /missing go\.sum entry for module providing package (\S+)|([\w./-]+)@v\S+: (?:missing go\.sum|module lookup disabled|Get |reading )|^go: downloading (\S+) .*\n.*(?:module lookup disabled|dial tcp)/gm,
    declared: (_, text) => captures(text, /^(?:require)?\s+([\w./-]+) v\d/gm),
    provides: (dependency, missing) => `${missing}/`.startsWith(`${dependency}/`),
    install: () => "go mod download",
  },
  {
    isManifest: (path) => nameOf(path) === "Cargo.toml",
    missing: /no matching package named `([\w-]+)` found|failed to (?:get|download) `([\w-]+)/g,
    declared: (_, text) => captures(text, /^([\w-]+)\s*=/gm),
    provides: (dependency, missing) => dependency === missing,
    install: () => "cargo fetch",
  },
  {
    isManifest: (path) => nameOf(path) === "composer.json",
    missing: /Failed opening required '[^']*(vendor)\/autoload\.php'/g,
    declared: (_, text) => keysOf(text, ["require", "require-dev"]).filter((name) => name.includes("/")),
    provides: () => true,
    install: () => "composer install",
  },
  {
    isManifest: (path) => nameOf(path) === "cpanfile",
    missing: /you may need to install the ([\w:]+) module/g,
    declared: (_, text) => captures(text, /requires\s+["']([\w:]+)/g),
    provides: (dependency, missing) => dependency === missing,
    install: () => "cpanm --installdeps .",
  },
];

const MOST_MANIFESTS = 200;

/** A package under `src` can be imported only once its project is installed. */
function uninstalledProject({ paths }: Tree, output: string): MissingDependency | undefined {
  const missing = captures(output, /No module named '(\w+)'/g);
  for (const manifest of missing.length > 0 ? paths.filter(isPythonProject) : []) {
    const name = missing.find((one) => paths.includes(joinPath(folderOf(manifest), "src", one, "__init__.py")));
    if (name) return { name, manifest, install: `pip install -e ./${folderOf(manifest)}` };
  }
  return undefined;
}

/** A dependency that a manifest declares, and that the output says could not be loaded. */
export async function findMissingDependency(files: Tree, output: string): Promise<MissingDependency | undefined> {
  for (const ecosystem of ECOSYSTEMS) {
    const missing = captures(output, ecosystem.missing);
    const manifests = missing.length > 0 ? files.paths.filter(ecosystem.isManifest).slice(0, MOST_MANIFESTS) : [];
    const texts = new Map<string, string>();
    for (const manifest of manifests) texts.set(manifest, (await files.read(manifest)) ?? "");
    // A package of the repository's own is missing because of its code, or of a build that the gate has yet to make.
    const own = [...texts.values()].flatMap((text) =>
      captures(text, /(?:^|[{,])\s*"?name"?\s*[:=]\s*"([^"]+)"/gm).slice(0, 1),
    );
    for (const [manifest, text] of texts) {
      const name = ecosystem
        .declared(manifest, text)
        .find((dependency) => !own.includes(dependency) && missing.some((one) => ecosystem.provides(dependency, one)));
      if (name) return { name, manifest, install: ecosystem.install(manifest) };
    }
  }
  return uninstalledProject(files, output);
}

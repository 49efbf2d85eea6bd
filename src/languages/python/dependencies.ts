import { folderOf, joinPath } from "../../core/contract/paths.ts";
import type { Dependencies, MissingDependency, Tree } from "../language.ts";
import { captures } from "../manifests.ts";
import { isPythonManifest, isPythonProject, packageKey, requirementsIn } from "./requirements.ts";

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

/** A package under `src` can be imported only once its project is installed. */
function uninstalledProject({ paths }: Tree, output: string): MissingDependency | undefined {
  const missing = captures(output, /No module named '(\w+)'/g);
  for (const manifest of missing.length > 0 ? paths.filter(isPythonProject) : []) {
    const name = missing.find((one) => paths.includes(joinPath(folderOf(manifest), "src", one, "__init__.py")));
    if (name) return { name, manifest, install: `pip install -e ./${folderOf(manifest)}` };
  }
  return undefined;
}

export const dependencies: Dependencies = {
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
  uninstalledProject,
};

export interface GithubRepository {
  /** Lower case, with a port only if the web address has one. */
  host: string;
  owner: string;
  name: string;
}

export interface IssueRef {
  number: number;
  repository?: GithubRepository;
}

export const GITHUB = "github.com";

const SEGMENT = /^(?!\.{1,2}$)[\w.-]{1,100}$/;
const SHORT_REF = /^(?:([\w.-]+)\/([\w.-]+)#|#?)(\d{1,10})$/;
const ISSUE_PATH = /^\/([^/]+)\/([^/]+)\/(?:issues|pull)\/(\d{1,10})(?:\/[a-z]*)?$/;
const SCP_REMOTE = /^(?:[^@/\s]+@)?([a-z\d][\w.-]+):(?!\/\/)(\S+)$/i;

function repositoryAt(host: string, owner: string, name: string): GithubRepository | undefined {
  if (host === "" || !SEGMENT.test(owner) || !SEGMENT.test(name)) return undefined;
  // `github.com-work` is how an SSH configuration commonly names a second account.
  const isGithub = /^(?:www\.|ssh\.)?github\.com(?:[-_][\w-]+)?$/i.test(host);
  return { host: isGithub ? GITHUB : host.toLowerCase(), owner, name };
}

export function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** `158`, `#158`, `owner/repo#158` or an issue's URL. A pull request's URL passes, to be refused by name later. */
export function parseIssueRef(text: string): IssueRef | undefined {
  const typed = text.normalize("NFKC").trim();
  const url = urlOf(/^(?:www\.)?github\.com\//i.test(typed) ? `https://${typed}` : typed);
  const match = url && /^https?:$/.test(url.protocol) ? ISSUE_PATH.exec(url.pathname) : SHORT_REF.exec(typed);
  if (!match) return undefined;
  const [, owner, name, digits] = match;
  const number = Number(digits);
  if (number < 1) return undefined;
  if (owner === undefined || name === undefined) return { number };
  const repository = repositoryAt(url?.host ?? GITHUB, owner, name);
  return repository && { number, repository };
}

/** The repository that a git remote's URL names, in the https, ssh, git or scp form. */
export function repositoryOfRemote(url: string): GithubRepository | undefined {
  const scp = SCP_REMOTE.exec(url.trim());
  const parsed = urlOf(scp ? `ssh://${scp[1]}/${scp[2]}` : url.trim());
  if (!parsed || !/^(?:https?|ssh|git|git\+ssh|git\+https|ssh\+git):$/.test(parsed.protocol)) return undefined;
  const [owner, name, ...more] = parsed.pathname.split("/").filter(Boolean);
  if (owner === undefined || name === undefined || more.length > 0) return undefined;
  // An SSH port says nothing of where the API is.
  const host = parsed.protocol.startsWith("http") ? parsed.host : parsed.hostname;
  return repositoryAt(host, owner, name.replace(/\.git$/, ""));
}

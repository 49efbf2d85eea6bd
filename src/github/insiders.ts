import * as z from "zod";
import { KnownError } from "../core/findings/errors.ts";
import { accessTo } from "./access.ts";
import type { GithubRepository } from "./address.ts";
import { type GithubOptions, send } from "./issues.ts";

interface Author {
  author: string;
  authorAssociation: string;
}

export type IsInsider = (repository: GithubRepository, author: Author) => Promise<boolean>;

/** `maintain` is reported as `write`. Everyone has `read` on a public repository, so that says nothing. */
const mayWrite = z.object({ permission: z.enum(["admin", "write"]) });

// https://docs.github.com/en/rest/collaborators/collaborators#get-repository-permissions-for-a-user
async function hasWriteAccess(repository: GithubRepository, login: string, options: GithubOptions): Promise<boolean> {
  try {
    const path = `/collaborators/${encodeURIComponent(login)}/permission`;
    const { status, data } = await send({ repository, access: await accessTo(repository, options), path }, options);
    return status === 200 && mayWrite.safeParse(data).success;
  } catch (error) {
    if (error instanceof KnownError && !options.signal?.aborted) return false;
    throw error;
  }
}

/**
 * For the authors of one repository. GitHub calls a member whose membership is private a contributor or nobody,
 * so such an author's permission is asked for, once. Without an answer they stay an outsider.
 */
export function insiderFinder(options: GithubOptions): IsInsider {
  const asked = new Map<string, Promise<boolean>>();
  return async (repository, { author, authorAssociation }) => {
    if (["OWNER", "MEMBER", "COLLABORATOR"].includes(authorAssociation)) return true;
    const answer = asked.get(author) ?? hasWriteAccess(repository, author, options);
    asked.set(author, answer);
    return answer;
  };
}

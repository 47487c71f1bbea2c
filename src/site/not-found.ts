// Many sites answer 200 for every address. What they say at a made-up one shows which answers are no page.
import { ToolError } from "../core/errors.ts";
import { decodePath } from "../core/paths.ts";

/** The same everywhere, so that an owner can find it in a log. */
export const MADE_UP = "toolfront404check";
/** A section's own notice is short. Longer pages are compared with the site's answer alone. */
const MAX_NOTICE_CHARS = 2000;
const MAX_SECTIONS = 20;
/** An app's shell is the same at every address too, but says next to nothing. */
const MAX_SHELL_WORDS = 3;

export function pageNotFound(problem: string): ToolError {
  return new ToolError(
    "not_found",
    `${problem} Find one with {tool:search_site}. See all with {tool:list_site_pages}.`,
  );
}

/** A converted page. `path` is where its redirects ended, with the query. */
export interface Answer {
  path: string;
  markdown: string;
}

/** `missing`: the site has no such page. `copy`: its section shows its first page at every address. */
export type CatchAll = "missing" | "copy";

/** Gives undefined for an answer that is no page with status 200. It may throw where the site fails. */
export type AskSite = (path: string) => Promise<Answer | undefined>;

/** Without link targets, which differ by the address that they are resolved against. */
const textOf = ({ markdown }: Answer) => markdown.replace(/\]\([^)\s]*\)|\{#[^}\s]*\}/g, "");
/** Scripts without spaces are compared letter by letter. */
const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+|\p{L}/gu) ?? [];
const stemOf = (path: string) => path.replace(/\/?(index\.\w+)?(\?.*)?$/s, "");

/** Whether two pages say the same, but for the address that each may quote, and for times and request ids. */
export function isAlike(a: Answer, b: Answer): boolean {
  const quoted = new Set([a, b].flatMap(({ path }) => wordsIn(`${path} ${decodePath(path)}`)));
  const [first, second] = [a, b].map((page) =>
    wordsIn(textOf(page))
      .filter((word) => !quoted.has(word) && !/\d/.test(word))
      .join(" "),
  );
  return !!first && first === second;
}

/**
 * Returns a function that tells whether a page is only what the site says at any address. It keeps the answers of
 * `ask`: one for the site, and one for each section that has short pages. `base` has both slashes.
 */
export function catchAllJudge(base: string) {
  // Values, not promises: on Workers a request may not wait for another request's I/O.
  const answers = new Map<string, Answer | undefined>();
  const sections = new Set<string>();

  /** `isRepeat`: the caller has seen this text at another address, so it is suspect whatever its length. */
  return async (page: Answer, ask: AskSite, isRepeat = false): Promise<CatchAll | undefined> => {
    const answerAt = async (path: string) => {
      if (!answers.has(path)) answers.set(path, await ask(path));
      return answers.get(path);
    };
    const isAnswerOf = async (folder: string) => {
      const madeUp = await answerAt(folder + MADE_UP);
      // A redirect to the home page or to a sign-in leads to a real page.
      return !!madeUp && stemOf(madeUp.path).includes(MADE_UP) && isAlike(page, madeUp);
    };
    if (!page.path.startsWith(base) || page.path === base) return undefined;

    if (await isAnswerOf(base)) {
      const home = await answerAt(base);
      if (!home || !isAlike(page, home)) return "missing";
      // The site shows its home page everywhere, or all its pages differ by their address alone.
      const isHome = [base, home.path].some((path) => stemOf(path) === stemOf(page.path));
      const isShell = wordsIn(textOf(page)).length <= MAX_SHELL_WORDS;
      return !isHome && !isShell && textOf(page) === textOf(home) ? "missing" : undefined;
    }

    // No deeper, and not under an id: `/posts/7/any-title` is often a real page.
    const name = /^[^/?\d]+\/(?=[^?])/.exec(page.path.slice(base.length))?.[0];
    const section = base + name;
    const hasRoom = sections.has(section) || sections.size < MAX_SECTIONS;
    if (!name || !hasRoom || (page.markdown.length > MAX_NOTICE_CHARS && !isRepeat)) return undefined;
    sections.add(section);
    if (!(await isAnswerOf(section))) return undefined;
    const first = await answerAt(section);
    if (!first || !isAlike(page, first)) return "missing";
    return textOf(page) === textOf(first) && stemOf(first.path) !== stemOf(page.path) ? "copy" : undefined;
  };
}

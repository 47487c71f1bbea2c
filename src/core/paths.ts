export interface Address {
  pathname: string;
  search: string;
}

/** Decodes what can be decoded, and leaves malformed escapes as they are. */
export function decodePath(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(/(%[0-7][\da-f])|(%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Folds the spellings that servers treat as one path, so that none of them slips past a pattern. */
export function foldPath(pathname: string): string {
  if (/^(\/[\w-][\w.-]*)*\/?$/.test(pathname)) return pathname.toLowerCase() || "/";
  const segments: string[] = [];
  for (const segment of decodePath(pathname)
    .toLowerCase()
    .split(/[/\\]+/)) {
    const name = segment.replace(/;.*/s, "");
    if (name === "..") segments.length > 1 && segments.pop();
    else if (name !== ".") segments.push(name);
  }
  return segments.join("/").replace(/\/+/g, "/").normalize() || "/";
}

/** What a server may add to a page's address: `/pay` is also `/pay.html`, `/pay/index.php` and `/pay.md`. */
const PAGE_ENDING = /(\/index)?(\.(x?html?|shtml|php|aspx?|jsp))?\/?(\.md)?$/;
/** `!/admin` must not also open `/admin.php`. */
const HTML_ENDING = /(\/index)?(\.html?)?\/?$/;

/**
 * Compiles path patterns. A pattern covers its page under each of its addresses, and everything under it; `/`
 * alone is the home page. `*` stands for any characters, a final `$` ends the path, and a pattern with `?` also
 * sees the query. `!` negates, and the last pattern that matches decides. Case is ignored.
 */
export function pathMatcher(patterns: readonly string[]): (url: Address) => boolean {
  const compile = (body: string, exact: unknown) => {
    const source = body
      .replace(/\/$/, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, ".*");
    return RegExp(`^${source}${exact || body === "/" ? "/?$" : "([/?&]|$)"}`, "s");
  };
  const rules = patterns.map((pattern) => {
    const [, negated, body = "", exact] = /^(!?)(.*?)(\$?)$/s.exec(decodePath(pattern).toLowerCase().normalize()) ?? [];
    // Without its ending, `/*.php` would cover every page.
    const stem = /\*[^/]*\/?$|\*\/index\b|\?/.test(body) ? body : body.replace(negated ? HTML_ENDING : PAGE_ENDING, "");
    const ofStem = compile(stem, exact || body === "/" || stem !== body.replace(/\/$/, ""));
    return { negated, withQuery: body.includes("?"), whole: compile(body, exact), ofStem };
  });
  return (url) => {
    const path = foldPath(url.pathname);
    // PHP applications also answer behind their script's name.
    const stem = path.replace(/\/index\.php(?=\/)/, "").replace(PAGE_ENDING, "");
    const rule = rules.findLast(({ negated, withQuery, whole, ofStem }) => {
      const query = withQuery ? decodePath(url.search).toLowerCase() : "";
      return whole.test(path + query) || ofStem.test((negated ? path.replace(HTML_ENDING, "") : stem) + query);
    });
    return !!rule && !rule.negated;
  };
}

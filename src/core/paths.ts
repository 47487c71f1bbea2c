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

/**
 * Compiles path patterns. A pattern covers its path and everything under it; `/` alone is the home
 * page. `*` stands for any characters, a final `$` ends the path, and a pattern with `?` also sees
 * the query. `!` negates, and the last pattern that matches decides. Case is ignored.
 */
export function pathMatcher(patterns: readonly string[]): (url: Address) => boolean {
  const rules = patterns.map((pattern) => {
    const [, negated, body = "", exact] = /^(!?)(.*?)(\$?)$/s.exec(decodePath(pattern).toLowerCase().normalize()) ?? [];
    const source = body
      .replace(/\/$/, "")
      .replace(/[.+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, ".*");
    const end = exact || body === "/" ? "/?$" : "([/?&]|$)";
    return { negated, withQuery: body.includes("?"), expression: RegExp(`^${source}${end}`, "s") };
  });
  return (url) => {
    const path = foldPath(url.pathname);
    const rule = rules.findLast(({ expression, withQuery }) =>
      expression.test(withQuery ? path + decodePath(url.search).toLowerCase() : path),
    );
    return !!rule && !rule.negated;
  };
}

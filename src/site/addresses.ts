import { type Address, decodePath } from "../core/paths.ts";

export function addressOf(path: string): Address {
  const [pathname = ""] = path.split("?", 1);
  return { pathname, search: path.slice(pathname.length) };
}

/** Equal for addresses that differ only in their percent-escapes or in the order of their parameters. */
export function spellingOf({ pathname, search }: Address): string {
  const query = new URLSearchParams(search);
  query.sort();
  return `${decodePath(pathname).normalize()}?${query}`;
}

/** Also equal for `/a`, `/a/`, `/a.html` and `/a/index.html`, which are one page on most hosts. */
export function stemOf({ pathname, search }: Address): string {
  return spellingOf({ pathname: pathname.replace(/(\/(index\.html?)?|\.html?)$/, ""), search });
}

/** Equal only where a server surely answers with the same page. */
export function isSamePage(a: Address, b: Address): boolean {
  const spelling = ({ pathname, search }: Address) =>
    spellingOf({ pathname: pathname.replace(/\/index\.html?$/, "/"), search });
  return spelling(a) === spelling(b);
}

export function folderOf(path: string): string {
  return addressOf(path).pathname.replace(/[^/]*$/, "");
}

/** The part of a fragment that a client-side router takes for the page: `about` in `#/about` or `#!about`. */
export function routeOf({ hash }: { hash: string }): string {
  return /^#[/!]+(.*)/.exec(hash)?.[1] ?? "";
}

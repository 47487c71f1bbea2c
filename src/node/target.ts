import { statSync } from "node:fs";
import { resolve } from "node:path";
import { ConfigError } from "../config/parse.ts";

/** What a command works on. */
export type Target = { folder: string } | { url: URL };

export function parseTarget(text: string): Target {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return { url: parseSiteUrl(text) };
  const stats = statSync(text, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return { folder: resolve(text) };
  if (stats) throw new ConfigError(`${text} is a file. Give the folder that holds the site.`);
  const hint = /^[\w.-]+(:\d+|\.[a-z]{2,})(\/|$)/i.test(text)
    ? `For a site, write http://${text}.`
    : "Give an existing folder, or an http(s) URL.";
  throw new ConfigError(`The folder ${text} does not exist. ${hint}`);
}

export function parseSiteUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ConfigError(`${text} is not an http or https URL. Write it like http://127.0.0.1:3000.`);
  if (url.username || url.password)
    throw new ConfigError("Leave the user name and password out of the URL: Toolfront reads sites anonymously.");
  return url;
}

/** The folder part of a URL's path, or undefined at the root. A crawl of that URL stays below it. */
export function crawlRoot({ pathname }: URL): string | undefined {
  const folder = /\.\w+$/.test(pathname) ? pathname.replace(/[^/]*$/, "") : pathname.replace(/\/?$/, "/");
  return folder === "/" ? undefined : folder;
}

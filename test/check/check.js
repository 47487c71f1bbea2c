import { checkSite } from "../../src/node/check/check-site.ts";
import { browser } from "../support/browser.js";

/** In the file's shared Chromium. These pages register their tools as they load, so it waits little. */
export const check = async (url, options) =>
  checkSite(new URL(url), { browser: options?.browser ?? (await browser()), settleMs: 100, ...options });

export const read = (url, options) => check(url, { browser: false, ...options });

/** Each finding as `severity id subject`. */
export function linesOf({ url, findings }) {
  const short = (subject) => subject.replace(`${new URL(url).origin}/`, "/").replace(/^Origin-Trial.*/, "token");
  return findings.map(({ severity, id, subject }) => `${severity} ${id} ${short(subject)}`);
}

export const errorsOf = (report) => linesOf(report).filter((line) => line.startsWith("error"));

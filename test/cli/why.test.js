import { expect, test } from "vitest";
import { verdictOn } from "../../src/cli/why.ts";

const REPORT = { indexed: ["/", "/faq/", "/terms.html", "/news"], skipped: [{ path: "/old/", reason: "unlisted" }] };

test.each([
  ["/faq", "/faq/ is indexed."],
  ["/faq/index.html", "/faq/ is indexed."],
  ["/index.html", "/ is indexed."],
  ["/terms", "/terms.html is indexed."],
  ["/news/", "/news is indexed."],
  ["/old", "/old/ was skipped"],
  ["/fa", "/fa was not found"],
])("why %s says: %s", (path, verdict) => expect(verdictOn(path, REPORT).slice(0, verdict.length)).toBe(verdict));

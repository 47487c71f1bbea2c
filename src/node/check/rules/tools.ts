import { MAX_TOOLS_PER_PAGE, TOOL_NAME } from "../../../core/tool.ts";
import { wordsOf } from "../../../text/forms/markup.ts";
import { holdsCredential } from "../credentials.ts";
import type { Findings } from "../findings.ts";
import type { Refusal, SeenTool } from "../seen.ts";
import { checkAnnotations } from "./annotations.ts";
import type { Evidence } from "./evidence.ts";
import { checkSchema } from "./schema.ts";

/** Chrome's advice. */
const MAX_NAME_CHARS = 30;
const MAX_DESCRIPTION_CHARS = 500;
/** In UTF-8, so that a sentence of few Chinese characters is enough. */
const MIN_DESCRIPTION_BYTES = 15;
/** The page withdrew the tool itself, or a header that has its own finding refuses all of them. */
const NOT_THE_TOOLS_FAULT = /^(AbortError|NotAllowedError)$/;

function checkWording({ name, description, unknown }: SeenTool, found: Findings): void {
  if (!TOOL_NAME.test(name)) found.add("name-invalid", name, "Browsers refuse this name.");
  else if (name.length > MAX_NAME_CHARS) {
    found.add("name-long", name, `Its name has ${name.length} characters; Chrome advises ${MAX_NAME_CHARS}.`);
  }
  if (unknown?.includes("description")) return;
  const text = description.trim();
  if (!text) found.add("description-missing", name, "It has no description.");
  else if (Buffer.byteLength(text) < MIN_DESCRIPTION_BYTES || wordsOf(text) === wordsOf(name)) {
    found.add("description-short", name, `"${text}" tells an agent little more than the name.`);
  } else if (text.length > MAX_DESCRIPTION_CHARS) {
    found.add("description-long", name, `It has ${text.length} characters; Chrome advises ${MAX_DESCRIPTION_CHARS}.`);
  }
  if (holdsCredential(text)) found.add("secret-exposed", name, "Its description holds a credential.");
}

function checkRefusal({ name, description, where, error }: Refusal, { seen, page }: Evidence, found: Findings): void {
  const isBlocked = error.name === "SecurityError" && page.headers.get("origin-agent-cluster")?.startsWith("?0");
  if (isBlocked || NOT_THE_TOOLS_FAULT.test(error.name)) return;
  const subject = name || "(no name)";
  const refused = `The browser refused it${where && ` at ${where}`}`;
  const isTaken = error.name !== "TypeError" && seen.tools.some((tool) => tool.name === name);
  if (!TOOL_NAME.test(name)) found.add("name-invalid", subject, `${refused}, for its name.`);
  else if (!description) found.add("description-missing", subject, `${refused}: it has no description.`);
  else if (isTaken) found.add("name-duplicate", subject, `${refused}: another tool has that name.`);
  else found.add("registration-failed", subject, `${refused}: ${error.message}`);
}

/** A script that knows only what Chrome has removed registers nothing, and says nothing. */
function checkApi({ seen, scripts, page, partial, hasPolyfill }: Evidence, found: Findings): void {
  const hasRegistered = seen.refusals.length > 0 || seen.tools.some(({ source }) => source.kind === "script");
  if (partial ? hasPolyfill : hasRegistered) return;
  for (const { url = page.url, text } of scripts) {
    const isOldPlace = /navigator\??\.modelContext/.test(text) && !/document\)?\??\.modelContext/.test(text);
    if (isOldPlace) found.add("api-outdated", url.href, "It uses navigator.modelContext, which Chrome 152 removed.");
    else if (/modelContext/.test(text) && /\.provideContext\(/.test(text) && !text.includes("registerTool")) {
      found.add("api-outdated", url.href, "It uses provideContext, which Chrome 147 removed.");
    }
  }
}

export function checkTools(evidence: Evidence, found: Findings): void {
  const { seen, page, partial, usesWebMcp } = evidence;
  const { tools, refusals } = seen;
  const rules = () => {
    checkApi(evidence, found);
    for (const refusal of refusals) checkRefusal(refusal, evidence, found);
    const names = new Set<string>();
    for (const tool of tools) {
      checkWording(tool, found);
      checkSchema(tool, found);
      checkAnnotations(tool, found);
      if (names.has(tool.name)) found.add("name-duplicate", tool.name, "Two frames offer this name.", "warning");
      names.add(tool.name);
    }
    if (tools.length > MAX_TOOLS_PER_PAGE) {
      const message = `It offers ${tools.length} tools. Past ${MAX_TOOLS_PER_PAGE}, agents pay more and choose worse.`;
      found.add("too-many-tools", page.url.href, message);
    }
    // Where Toolfront left its tag out, another finding says why.
    if (tools.length > 0 || (evidence.health && !evidence.bridge)) return;
    if (partial && usesWebMcp) found.add("no-tools", page.url.href, "Its tools show only when it is run.", "note");
    else found.add("no-tools", page.url.href, "The page offers no WebMCP tools.");
  };
  found.passUnless("Tools: names, descriptions, schemas and hints are in order.", rules);
}

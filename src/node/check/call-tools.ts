// Calls the read-only tools, once each, when the owner asks for that.
import { isObject, type JsonObject } from "../../core/json.ts";
import { plural } from "../../core/plural.ts";
import { shorten } from "../../core/shorten.ts";
import { DEFAULT_MAX_CHARS, MAX_TOOLS_PER_PAGE } from "../../core/tool.ts";
import { JobError } from "../errors.ts";
import { within } from "../within.ts";
import type { Findings } from "./findings.ts";
import { jsonOrText, type RunningPage } from "./gather/run.ts";
import { objectOr } from "./gather/script-reader.ts";
import type { ToolCall } from "./report.ts";
import { isSafeToCall } from "./rules/annotations.ts";
import { shownSchema } from "./rules/schema.ts";
import type { SeenTool } from "./seen.ts";

const CALL_SECONDS = 10;
/** After these the page itself is probably stuck. */
const MAX_TIMEOUTS = 3;
const MAX_SAMPLE_DEPTH = 4;
const FORMATS = new Map([
  ["date", "2026-01-15"],
  ["date-time", "2026-01-15T12:00:00Z"],
  ["email", "test@example.com"],
]);

/** A value that the schema offers, or else a plain one of its type. */
function sampleOf(schema: JsonObject, name: string, page: URL, depth = 0): unknown {
  const offered = [schema.const, schema.default, schema.examples, schema.enum]
    .map((value, i) => (i < 2 ? value : Array.isArray(value) ? value[0] : undefined))
    .find((value) => value !== undefined);
  if (offered !== undefined) return offered;
  const [type] = [schema.type].flat();
  if (type === "object") return depth < MAX_SAMPLE_DEPTH ? inputFor(schema, page, depth + 1) : {};
  if (type === "array") return [];
  if (type === "boolean") return false;
  if (type === "number" || type === "integer") return schema.minimum ?? Math.min(1, Number(schema.maximum ?? 1));
  if (schema.format === "uri" || /^(url|href)$/i.test(name)) return page.href;
  return FORMATS.get(`${schema.format}`) ?? (name === "path" ? page.pathname : "test");
}

function inputFor({ required, properties }: JsonObject, page: URL, depth = 0): JsonObject {
  const names = Array.isArray(required) ? required.map(String) : [];
  return Object.fromEntries(
    names.map((name) => [name, sampleOf(objectOr(objectOr(properties)[name]), name, page, depth)]),
  );
}

async function callOnce(page: RunningPage, tool: SeenTool, seconds: number): Promise<ToolCall> {
  const input = inputFor(objectOr(shownSchema(tool.inputSchema)), page.url);
  const answer = await within(seconds, page.call(tool, input)).catch((error) =>
    error instanceof JobError ? undefined : { thrown: "The page went away." },
  );
  if (!answer) return { input, outcome: "timeout", characters: 0 };
  if ("thrown" in answer) return { input, outcome: "failed", characters: 0, message: shorten(answer.thrown, 200) };
  const result = jsonOrText(answer.text);
  const characters = answer.text.length;
  if (!isObject(result) || !(result.error || result.isError)) return { input, outcome: "ok", characters };
  const message = objectOr(result.error).message ?? result.error ?? result.content;
  const text = typeof message === "string" ? message : JSON.stringify(message ?? result);
  return { input, outcome: "refused", characters, message: shorten(text, 200) };
}

export async function callTools(page: RunningPage, found: Findings, seconds = CALL_SECONDS): Promise<void> {
  let timeouts = 0;
  for (const tool of page.tools.filter(isSafeToCall).slice(0, MAX_TOOLS_PER_PAGE)) {
    tool.call = await callOnce(page, tool, seconds);
    const { input, outcome, characters, message } = tool.call;
    const called = `Called with ${JSON.stringify(input)}, it`;
    // Our input may be what it fails on.
    const isMadeUp = Object.keys(input).length > 0;
    const [ifThrown, ifRefused] = isMadeUp ? (["warning", "note"] as const) : [];
    if (outcome === "failed") found.add("call-failed", tool.name, `${called} threw: ${message}`, ifThrown);
    if (outcome === "refused") found.add("call-refused", tool.name, `${called} answered: ${message}`, ifRefused);
    if (outcome === "timeout") found.add("call-timeout", tool.name, `${called} gave no answer in ${seconds} s.`);
    if (characters > DEFAULT_MAX_CHARS) {
      found.add("result-large", tool.name, `${called} returned ${characters} characters, over ${DEFAULT_MAX_CHARS}.`);
    }
    if (outcome === "timeout" && ++timeouts === MAX_TIMEOUTS) break;
  }
  const answered = page.tools.filter(({ call }) => call?.outcome === "ok").length;
  if (answered > 0) found.pass(`Calls: ${plural(answered, "read-only tool")} answered.`);
}

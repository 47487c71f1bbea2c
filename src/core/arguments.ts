// Fills an owner's templates with an agent's arguments, which stay text wherever they land.

import { ToolError } from "./errors.ts";
import type { JsonObject } from "./json.ts";
import type { Expectation } from "./steps.ts";
import { fillTemplate, placeholdersIn } from "./templates.ts";

const textOf = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** A list repeats its name, as a form's checkboxes do. */
export function parametersOf(input: JsonObject): URLSearchParams {
  return new URLSearchParams(
    Object.entries(input).flatMap(([name, value]) =>
      [value ?? []].flat().map((item): [string, string] => [name, textOf(item)]),
    ),
  );
}

/** URLSearchParams copes with half a surrogate pair, where encodeURIComponent throws. */
const encode = (value: unknown) => `${new URLSearchParams({ v: textOf(value) })}`.slice(2).replaceAll("+", "%20");

function fillSegment(template: string, input: JsonObject): string {
  const segment = fillTemplate(template, (name) => encode(input[name] ?? ""));
  // Encoding is not enough: many servers decode %2F before they route, and some drop what follows a semicolon.
  if (segment === template || !/%2F|%5C|^\.{0,2}(%3B|$)/.test(segment)) return segment;
  const names = placeholdersIn(template).join(", ");
  throw new ToolError("invalid_input", `${names}: a slash, "..", "." or nothing would change the path. Give a name.`);
}

/** The path, query and fragment, and the arguments that the template has no place for. */
export function fillAddress(template: string, input: JsonObject): { address: string; rest: JsonObject } {
  const [, path = "", query = "", fragment = ""] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(template) ?? [];
  const segments = path.split("/").map((segment) => fillSegment(segment, input));
  const pairs = query
    .split("&")
    .filter((pair) => pair && placeholdersIn(pair).every((name) => (input[name] ?? undefined) !== undefined))
    .map((pair) => fillTemplate(pair, (name) => encode(input[name])));
  const placed = placeholdersIn(template);
  return {
    address:
      segments.join("/") +
      (pairs.length > 0 ? `?${pairs.join("&")}` : "") +
      fillTemplate(fragment, (name) => encode(input[name] ?? "")),
    rest: Object.fromEntries(Object.entries(input).filter(([name]) => !placed.includes(name))),
  };
}

export const fillText = (template: string, input: JsonObject): string =>
  fillTemplate(template, (name) => [input[name] ?? []].flat().map(textOf).join(", "));

export const expectationFor = ({ text, url }: Expectation, input: JsonObject): Expectation => ({
  text: text && fillText(text, input),
  url: url && fillTemplate(url, (name) => encode(input[name] ?? "")),
});

/** Arguments that make no difference to what an address is. The owner may name a closed one, but an argument may not lead to one. */
export const plainInput = (names: string[]): JsonObject => Object.fromEntries(names.map((name) => [name, "0"]));

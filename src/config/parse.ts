import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { isObject } from "../core/json.ts";
import type { Pack } from "../core/pack.ts";
import { packsWith } from "../packs/index.ts";
import { type Plugin, withPlugins } from "./packs.ts";
import { type Config, configSchema } from "./schema.ts";

/** The owner's mistake, in the config or on the command line. The CLI exits 2 on it. */
export class ConfigError extends Error {
  override name = "ConfigError";
}

/** Checks a config and fills in its defaults. `source` names the file in errors, and `plugins` are those it lists. */
export function parseConfig(input: unknown = {}, source = "config", plugins: readonly Plugin[] = []): Config {
  const packs = packsWith(plugins);
  const parsed = configSchema(packs).safeParse(input, { reportInput: true });
  if (parsed.success) return withPlugins(parsed.data, plugins);
  const problems = parsed.error.issues.flatMap((issue) => explain(issue, [], packs));
  throw new ConfigError(problems.map((problem) => `${source}: ${problem}`).join("\n"));
}

/** The config's `plugins`, which decide what else it may hold. */
export function pluginNamesIn(input: unknown, source = "config"): string[] {
  return isObject(input) && input.plugins !== undefined ? parseConfig({ plugins: input.plugins }, source).plugins : [];
}

/** For a host that cannot load modules: the config without its plugins and their settings, and a warning. */
export function parseConfigWithoutPlugins(input: unknown, host: string, warn: (message: string) => void): Config {
  const names = pluginNamesIn(input);
  if (names.length === 0 || !isObject(input)) return parseConfig(input);
  warn(`${host} cannot load plugins, so these offer no tools here: ${names.join(", ")}.`);
  const isBuiltIn = ([id]: [string, unknown]) => packsWith().some((pack) => pack.id === id);
  const packs = isObject(input.packs) ? Object.fromEntries(Object.entries(input.packs).filter(isBuiltIn)) : input.packs;
  return parseConfig({ ...input, plugins: [], packs });
}

export function configJsonSchema(packs = packsWith()): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(configSchema(packs), { io: "input", unrepresentable: "any" });
}

function explain(issue: z.core.$ZodIssue, parent: PropertyKey[], packs: readonly Pack[]): string[] {
  const path = [...parent, ...issue.path];
  const key = z.core.toDotPath(path) || "the top level";
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map(
        (name) => `${z.core.toDotPath([...path, name])}: unknown key. ${suggestKey(name, path, packs)}`,
      );
    case "invalid_key":
      return issue.issues.flatMap((inner) => explain(inner, path, packs));
    case "invalid_type":
      return [`${key}: ${expectation([issue.expected], issue.input)}`];
    case "invalid_union": {
      // The alternative of the right type is the one the owner meant.
      const wrongTypes = issue.errors.map((errors) => errors.find((e) => e.code === "invalid_type" && !e.path.length));
      const meant = issue.errors.filter((_, i) => !wrongTypes[i]).sort((a, b) => a.length - b.length)[0];
      if (meant && issue.message === "Invalid input") return meant.flatMap((inner) => explain(inner, path, packs));
      const types = wrongTypes.flatMap((wrong) => (wrong?.code === "invalid_type" ? [wrong.expected] : []));
      if (!meant && types.length > 0) return [`${key}: ${expectation(types, issue.input)}`];
    }
  }
  return [`${key}: ${issue.message.replace(/\.?$/, ".")}`];
}

const TYPE_NAMES: Record<string, string> = {
  boolean: "true or false",
  string: "text in double quotes",
  number: "a number",
  int: "a whole number",
  array: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
};

function expectation(types: string[], found: unknown): string {
  const wanted = [...new Set(types.map((type) => TYPE_NAMES[type] ?? type))].join(", or ");
  return found === undefined
    ? `missing. Add it, as ${wanted}.`
    : `found ${JSON.stringify(found).slice(0, 60)}. Write ${wanted}.`;
}

function suggestKey(name: string, path: PropertyKey[], packs: readonly Pack[]): string {
  const known = keysAt(configJsonSchema(packs), path);
  if (known.length === 0) return "Remove it.";
  const nearest = closest(name, known);
  return distance(name, nearest) <= Math.max(2, name.length / 3)
    ? `Did you mean "${nearest}"?`
    : `Remove it, or use one of: ${known.join(", ")}.`;
}

function keysAt(schema: unknown, path: PropertyKey[]): string[] {
  if (!isObject(schema)) return [];
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(alternatives)) return [...new Set(alternatives.flatMap((option) => keysAt(option, path)))];
  const properties = isObject(schema.properties) ? schema.properties : {};
  const [step, ...rest] = path;
  if (step === undefined) return Object.keys(properties);
  return keysAt(properties[String(step)] ?? schema.items ?? schema.additionalProperties, rest);
}

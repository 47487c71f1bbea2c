import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import jsonc from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { ConfigError, parseConfig } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { codeOf } from "../errors.ts";
import { acceptConfig } from "../plugins/load.ts";

export const DEFAULT_CONFIG_FILE = "toolfront.config.json";
const MAX_CONFIG_BYTES = 4 * 2 ** 20;

/** Reads the named config file, or else the default one if it is there. */
export function loadConfig(file?: string): Config {
  if (file === undefined && !existsSync(DEFAULT_CONFIG_FILE)) return parseConfig();
  const path = file ?? DEFAULT_CONFIG_FILE;
  return parseConfigText(readConfigText(path), path);
}

export function readConfigText(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "no such file" : messageOf(error);
    throw new ConfigError(`${path}: ${cause}. Correct --config, or leave it out.`);
  }
  if (bytes.length > MAX_CONFIG_BYTES)
    throw new ConfigError(`${path}: larger than the limit of ${MAX_CONFIG_BYTES} bytes.`);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ConfigError(`${path}: not UTF-8 text. Save it as UTF-8.`);
  }
}

/** Replaces the file in one step, keeping its permissions, its encoding and its byte order mark. */
export function writeConfigText(path: string, text: string): void {
  const encoding = existsSync(path) ? getBOMEncoding(readFileSync(path)) : null;
  const bytes = Buffer.from(encoding ? `\ufeff${text}` : text, encoding?.startsWith("utf-16") ? "utf16le" : "utf8");
  if (bytes.length > MAX_CONFIG_BYTES) throw new Error(`it would pass the limit of ${MAX_CONFIG_BYTES} bytes`);
  writeFileAtomic.sync(path, encoding === "utf-16be" ? bytes.swap16() : bytes);
}

/** Takes JSON, with comments and trailing commas allowed. */
export function parseConfigText(text: string, path: string): Config {
  // It may be half saved, and the defaults would publish what it excludes.
  if (!text.trim()) throw new ConfigError(`${path}: the file is empty. Write {} for the defaults.`);
  const errors: jsonc.ParseError[] = [];
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const problem = jsonc
      .printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new ConfigError(`${path}: ${placeOf(first, text)}: not valid JSON (${problem}). Correct the syntax there.`);
  }
  const repeated = repeatedKey(jsonc.parseTree(text, [], { allowTrailingComma: true }));
  if (repeated) {
    const key = z.core.toDotPath(jsonc.getNodePath(repeated));
    throw new ConfigError(
      `${path}: ${placeOf(repeated, text)}: ${key} is given twice, and only the last would count. Join the two.`,
    );
  }
  return acceptConfig(value, path, dirname(path));
}

function placeOf({ offset }: { offset: number }, text: string): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** The first value that takes the place of a different one under the same key. */
function repeatedKey(node: jsonc.Node | undefined): jsonc.Node | undefined {
  const values = new Map<unknown, jsonc.Node>();
  for (const child of node?.children ?? []) {
    const [key, value = child] = child.type === "property" ? (child.children ?? []) : [];
    const earlier = key && values.get(key.value);
    if (earlier && !isDeepStrictEqual(jsonc.getNodeValue(earlier), jsonc.getNodeValue(value))) return value;
    if (key) values.set(key.value, value);
    const inner = repeatedKey(value);
    if (inner) return inner;
  }
  return undefined;
}

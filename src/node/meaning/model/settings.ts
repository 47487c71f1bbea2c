import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isObject, type JsonObject } from "../../../core/json.ts";

export const POOLING_FILE = "1_Pooling/config.json";

/** The older way to say it: a key for each mode. */
const POOLING_KEY = /^pooling_mode_(.+?)(_tokens?)?$/;

export function readSettings(folder: string, name: string): JsonObject {
  const text = readFileSync(join(folder, name), "utf8");
  try {
    const settings: unknown = JSON.parse(text);
    if (isObject(settings)) return settings;
  } catch {}
  throw new Error(`${join(folder, name)} is not a JSON object`);
}

/** How the vectors of a text's tokens become one. */
export function poolingOf(folder: string): "cls" | "mean" {
  const settings = existsSync(join(folder, POOLING_FILE)) ? readSettings(folder, POOLING_FILE) : {};
  const flagged = Object.keys(settings).flatMap((key) => (settings[key] && POOLING_KEY.exec(key)?.[1]) || []);
  const mode = [settings.pooling_mode ?? flagged].flat().join(" and ") || "mean";
  if (mode === "cls") return mode;
  // Dividing by another length does not turn the vector.
  if (/^mean(_sqrt_len(_tokens)?)?$/.test(mode)) return "mean";
  throw new Error(`its ${POOLING_FILE} asks for pooling by ${mode}, and only cls and mean can be done`);
}

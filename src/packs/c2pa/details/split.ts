import type { JsonObject } from "../../../core/json.ts";
import { jsonLength } from "../../../core/paging.ts";

/** Splits a manifest whose lists do not fit in `room` characters. Each further part names it and says `continued`. */
export function splitManifest(manifest: JsonObject, room: number): JsonObject[] {
  const emptied = Object.entries(manifest).map(([key, value]) => [key, Array.isArray(value) ? [] : value]);
  let part: JsonObject = Object.fromEntries(emptied);
  let used = jsonLength(part);
  const parts = [part];
  for (const [key, list] of Object.entries(manifest)) {
    for (const entry of Array.isArray(list) ? list : []) {
      const size = jsonLength(entry) + jsonLength({ [key]: [] });
      if (used + size > room) {
        part = { label: manifest.label, continued: true };
        used = jsonLength(part);
        parts.push(part);
      }
      const held = part[key];
      if (Array.isArray(held)) held.push(entry);
      else part[key] = [entry];
      used += size;
    }
  }
  return parts;
}

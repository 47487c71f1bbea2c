import { ToolError } from "../core/errors.ts";
import { ownUrl } from "./own-url.ts";

/** Fetches one of Toolfront's own routes. They ignore cookies, but a password in front of the site needs them. */
export async function fetchOwn(path: string, init?: RequestInit): Promise<Response> {
  try {
    return await fetch(ownUrl(path), { mode: "same-origin", ...init });
  } catch {
    throw new ToolError(
      "unavailable",
      "The site could not be reached: the network is down, or its Content-Security-Policy has no connect-src for it.",
    );
  }
}

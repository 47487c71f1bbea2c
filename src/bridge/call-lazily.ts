import { ownUrl } from "./own-url.ts";
import type { Session } from "./session.ts";

/** Set by the build: the bundle of call.ts. */
declare const CALL_FILE: string;

/** Loads the code that runs tools, and calls one. Every failure comes back as a value. */
export async function callLazily(
  session: Session,
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const unavailable = (message: string) => ({ error: { code: "unavailable", message } });
  const tool = session.offered.find((offered) => offered.name === name);
  // Some hosts cannot unregister, so a tool may outlive its page.
  if (!tool) return unavailable("This tool does not apply to the page as it is now. List the tools again.");
  try {
    const { callTool }: typeof import("./call.ts") = await import(ownUrl(CALL_FILE));
    return await callTool(session, tool, input, signal);
  } catch {
    return unavailable("The tool's code did not load. Reload the page and try again.");
  }
}

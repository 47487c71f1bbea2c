// Whether a visitor who has set no browser flag gets WebMCP.
import { readToken, tokenProblems } from "../../../config/origin-trial.ts";
import type { Findings } from "../findings.ts";
import { httpEquiv } from "../gather/page.ts";
import type { Evidence } from "./evidence.ts";

export function checkTokens({ page, root, seen, scripts, hasPolyfill }: Evidence, found: Findings): void {
  const { origin } = page.url;
  const inBridge = scripts.map(({ text }) => /^const TRIAL_TOKENS=\[(.*?)\]/.exec(text)?.[1]);
  const sent = [
    ...[page.headers.get("origin-trial"), ...inBridge].join().split(","),
    ...httpEquiv(root, "origin-trial"),
  ];
  const tokens = [...new Set(sent.map((token) => token.trim().replace(/^["']|["']$/g, "")))]
    // Pages carry tokens of other trials too, often an advertiser's.
    .filter((token) => token && /webmcp/i.test(readToken(token)?.feature ?? "webmcp"))
    .map((token) => {
      const status = seen.tokenStatus.get(token);
      // A third-party token works where that party's script adds it, which only the browser can tell.
      const problems = tokenProblems(token, origin, new Date()).filter(({ fatal }) => !fatal || status !== "Success");
      return { subject: `Origin-Trial …${token.slice(-12)}`, payload: readToken(token), status, problems };
    });
  const working = tokens.filter(({ problems }) => !problems.some(({ fatal }) => fatal));

  for (const { subject, status, problems, payload } of tokens) {
    for (const { fatal, message } of problems) {
      const text = `The token ${message.split(";")[0]}.`;
      if (fatal) found.add("token-invalid", subject, text, working.length > 0 ? "warning" : "error");
      else found.add("token-expiring", subject, text);
    }
    if (problems.length > 0 || !payload) continue;
    if (status === "InvalidSignature") found.add("token-signature", subject, "Chromium does not accept its signature.");
    else
      found.pass(
        `Origin trial: a token for ${origin}, until ${new Date(payload.expiry * 1000).toJSON().slice(0, 10)}.`,
      );
  }
  if (tokens.length > 0) return;
  if (hasPolyfill) {
    const message = "A polyfill serves agents that run in the page, but Chrome's own WebMCP needs a token.";
    found.add("token-missing", origin, message, "note");
  } else found.add("token-missing", origin, "Without a token, only visitors who have set a browser flag get WebMCP.");
}

// Addresses, headers and policies under which a browser runs no tools.
import { toPlainHeaders } from "../../../edge/headers.ts";
import { admitBridge, admitsFetch } from "../../../edge/inject/csp.ts";
import { headerObstacle } from "../../../edge/inject/rules.ts";
import { isLoopback } from "../../http/listen.ts";
import type { Findings } from "../findings.ts";
import { httpEquiv } from "../gather/page.ts";
import { usesWebMcp } from "../gather/scripts.ts";
import type { Evidence } from "./evidence.ts";

const CSP = "Content-Security-Policy";

/** The `tools` entry, if it leaves the page's own origin out. The last of a name counts (RFC 8941). */
function denyingEntry(policy: string, { origin }: URL): string | undefined {
  const entry = policy
    .split(",")
    .map((member) => member.trim())
    .findLast((member) => member.startsWith("tools="));
  const allowed = entry?.slice("tools=".length).split(/[\s();]+/) ?? ["*"];
  const admits = (item: string) => ["*", "self"].includes(item) || URL.parse(item.slice(1, -1))?.origin === origin;
  return allowed.some(admits) ? undefined : entry;
}

function checkHeaders({ page: { url, headers }, usesWebMcp }: Evidence, found: Findings): void {
  // Nothing is broken on a page that has no tools to lose.
  const severity = usesWebMcp ? "error" : "warning";
  if (url.protocol !== "https:" && !isLoopback(url.hostname)) {
    found.add("insecure-context", url.origin, "Browsers offer WebMCP only on https and localhost.", severity);
  }
  const entry = denyingEntry(headers.get("permissions-policy") ?? "", url);
  if (entry) found.add("permissions-policy", "Permissions-Policy", `${entry} refuses every tool.`, severity);
  if (headers.get("origin-agent-cluster")?.startsWith("?0")) {
    found.add("origin-agent-cluster", "Origin-Agent-Cluster", "?0 makes the browser refuse every tool.", severity);
  }
}

function checkBridge({ page, bridge, health, scripts, seen }: Evidence, found: Findings): void {
  const folder = bridge?.folder ?? health?.folder ?? new URL("/.webmcp/", page.url);
  const header = page.headers.get(CSP);
  const policies = { header: header ? [header] : [], meta: httpEquiv(page.root, CSP.toLowerCase()), reportOnly: [] };
  const refusal = (given: typeof policies) => {
    const admission = admitBridge(given, folder);
    return "refusal" in admission ? `The page runs no Toolfront: ${admission.refusal.split(";")[0]}.` : undefined;
  };
  if (!bridge) {
    const refused = refusal(policies);
    if (health?.enabled && refused) found.add("csp-blocks-bridge", CSP, refused);
    else if (health) {
      const why = health.enabled ? headerObstacle(toPlainHeaders(page.headers), "obey") : "it is switched off";
      // With no cause in sight, the owner has probably excluded the page.
      found.add(
        "bridge-absent",
        page.url.href,
        why
          ? `Toolfront serves this page without its tag: ${why}.`
          : "Toolfront answers on this site, but the page has no tag. If your web server adds it, see that the page has a </head> and reaches that server uncompressed.",
        why ? "error" : "warning",
      );
    } else if (refused && seen.tools.length === 0) {
      found.add("csp-blocks-bridge", CSP, "This policy would not admit Toolfront's script.", "warning");
    }
    return;
  }

  // Only the nonce that the tag carries helps it.
  const forTag = (policy: string) =>
    policy.replace(/'nonce-([^']*)'/gi, (source, nonce) => (nonce === bridge.attributes.nonce ? source : "'none'"));
  const refused = refusal({ ...policies, header: policies.header.map(forTag), meta: policies.meta.map(forTag) });
  const failure = scripts.find(({ url, failure }) => failure && url?.href.startsWith(folder.href));
  if (refused) found.add("csp-blocks-bridge", CSP, refused);
  if (failure) found.add("bridge-broken", `${failure.url}`, `The tag's script does not load (${failure.failure}).`);
  if (!admitsFetch([...policies.header, ...policies.meta], folder)) {
    found.add("csp-blocks-fetch", CSP, "The tools are listed, but may not fetch the site's index or pages.");
  }
}

function checkBlockedScripts({ page, scripts, seen, bridge }: Evidence, found: Findings): void {
  const ranInline = [...seen.tools.map(({ source }) => source), ...seen.refusals].some(({ where }) =>
    where.startsWith(`${page.url.href.split("#")[0]}:`),
  );
  for (const { url } of scripts.filter(usesWebMcp)) {
    if (bridge && url?.href.startsWith(bridge.folder.href)) continue;
    if (!seen.blockedScripts.includes(url?.href ?? "inline") || (!url && ranInline)) continue;
    found.add("csp-blocks-script", url?.href ?? "inline script", `The ${CSP} stops this script, which uses WebMCP.`);
  }
}

export function checkBlockers(evidence: Evidence, found: Findings): void {
  const { status, url } = evidence.page;
  if (status >= 400) found.add("page-status", url.href, `It answers with status ${status}; that answer was checked.`);
  found.passUnless("Headers: nothing blocks WebMCP.", () => {
    checkHeaders(evidence, found);
    checkBridge(evidence, found);
    checkBlockedScripts(evidence, found);
  });
}

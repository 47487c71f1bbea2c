/** Decides whether a page's Content-Security-Policy admits the bridge. The policy itself is never changed. */

type Policy = Map<string, string[]>;

export type Admission = { nonce?: string } | { refusal: string };

/** One header or meta value can hold several policies, separated by commas. */
function parsePolicies(values: string[]): Policy[] {
  return values
    .flatMap((value) => value.split(","))
    .map((text) => {
      const policy: Policy = new Map();
      for (const directive of text.split(";")) {
        const [name = "", ...sources] = directive.trim().split(/\s+/);
        if (!policy.has(name.toLowerCase())) policy.set(name.toLowerCase(), sources);
      }
      return policy;
    });
}

const scriptSources = (policy: Policy) =>
  policy.get("script-src-elem") ?? policy.get("script-src") ?? policy.get("default-src");
const noncesIn = (sources: string[] = []) =>
  sources.flatMap((source) => /^'nonce-([\w+/-]+=*)'$/i.exec(source)?.[1] ?? []);
const has = (sources: string[], keyword: string) => sources.some((source) => source.toLowerCase() === keyword);

/** Whether a source expression covers every file in our folder. */
function coversFolder(source: string, folder: URL): boolean {
  if (["'self'", "*", "http:", folder.protocol].includes(source.toLowerCase())) return true;
  const [, scheme, host, port, path] = /^(?:(https?):\/\/)?([\w.*-]+)(?::(\d+|\*))?(\/.*)?$/i.exec(source) ?? [];
  if (!host) return false;
  const name = host.toLowerCase();
  return (
    (scheme?.toLowerCase() !== "https" || folder.protocol === "https:") &&
    (name.startsWith("*") ? folder.hostname.endsWith(name.slice(1)) : folder.hostname === name) &&
    (port === "*" || (port ?? "") === folder.port || (!folder.port && (port === "80" || port === "443"))) &&
    (!path || (path.endsWith("/") && folder.pathname.startsWith(path)))
  );
}

/** Whether scripts may fetch from our folder. */
export function admitsFetch(policies: string[], folder: URL): boolean {
  return parsePolicies(policies)
    .map((policy) => policy.get("connect-src") ?? policy.get("default-src") ?? ["*"])
    .every((sources) => sources.some((source) => coversFolder(source, folder)));
}

export function admitBridge(
  policies: { header: string[]; meta: string[]; reportOnly: string[] },
  folder: URL,
): Admission {
  const fromHeaders = parsePolicies(policies.header);
  // A meta element cannot set `sandbox`.
  const sandboxes = fromHeaders.map((policy) => policy.get("sandbox")).filter((flags) => flags !== undefined);
  if (sandboxes.some((flags) => !has(flags, "allow-scripts") || !has(flags, "allow-same-origin"))) {
    return { refusal: "its Content-Security-Policy sandbox lacks allow-scripts or allow-same-origin" };
  }

  const enforced = [...fromHeaders, ...parsePolicies(policies.meta)]
    .map(scriptSources)
    .filter((sources) => sources !== undefined);
  const needNonce = enforced.filter(
    (sources) => has(sources, "'strict-dynamic'") || !sources.some((source) => coversFolder(source, folder)),
  );
  // A report-only policy blocks nothing, but without its nonce every page view would send a report.
  const offered = [...enforced, ...parsePolicies(policies.reportOnly).map(scriptSources)].flatMap(noncesIn);
  const nonce = offered.find((candidate) => needNonce.every((sources) => noncesIn(sources).includes(candidate)));
  if (nonce || needNonce.length === 0) return { nonce };
  return {
    refusal:
      "its Content-Security-Policy (CSP) does not admit the bridge; give script-src a nonce, or 'self' without 'strict-dynamic'",
  };
}

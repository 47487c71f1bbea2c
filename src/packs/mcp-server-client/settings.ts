/** What the page knows about the site's server. Defaults are left out, since every page view loads this. */
export interface ClientSettings {
  url?: string;
  /** The server wanted the handshake when the site was indexed, so that is tried first. */
  handshake?: boolean;
  allow?: string[];
  deny?: string[];
  exposedTo?: string[];
  csrf?: { header: string; cookie?: string; selector?: string };
  timeoutSeconds?: number;
}

/** Whether one of `allow` or `deny`'s patterns means this name. */
export function matches(patterns: string[], name: string): boolean {
  return patterns.some((pattern) =>
    RegExp(`^${pattern.replaceAll(".", "\\.").replace(/\*+/g, ".*")}$`, "i").test(name),
  );
}

const MAX_REASONS = 20;
const MAX_PAGES_PER_REASON = 200;
const MAX_PATH_LENGTH = 500;

export interface UntaggedPage {
  /** Without the query, which may hold a visitor's secret. */
  path: string;
  responses: number;
  /** In milliseconds since 1970. */
  lastSeen: number;
}

export interface UntaggedGroup {
  /** Completes "This page got no tag: …". */
  reason: string;
  /** The most recent first. */
  pages: UntaggedPage[];
  /** Earlier pages have made room for these. */
  isCut: boolean;
}

/** The pages whose latest response got no tag, by the reason. In memory, since the process started. */
export class UntaggedPages {
  readonly #groups = new Map<string, { pages: Map<string, UntaggedPage>; isCut: boolean }>();

  note(pathname: string, reason: string): void {
    const path = pathname.slice(0, MAX_PATH_LENGTH);
    const group = this.#groups.get(reason) ?? { pages: new Map<string, UntaggedPage>(), isCut: false };
    const responses = (group.pages.get(path)?.responses ?? 0) + 1;
    this.forget(path);
    if (!this.#groups.has(reason) && this.#groups.size >= MAX_REASONS) return;
    this.#groups.set(reason, group);
    group.pages.set(path, { path, responses, lastSeen: Date.now() });
    if (group.pages.size <= MAX_PAGES_PER_REASON) return;
    const [oldest = ""] = group.pages.keys();
    group.pages.delete(oldest);
    group.isCut = true;
  }

  forget(pathname: string): void {
    for (const [reason, { pages }] of this.#groups) {
      pages.delete(pathname.slice(0, MAX_PATH_LENGTH));
      if (pages.size === 0) this.#groups.delete(reason);
    }
  }

  list(): UntaggedGroup[] {
    return [...this.#groups].map(([reason, { pages, isCut }]) => ({
      reason,
      pages: [...pages.values()].reverse(),
      isCut,
    }));
  }
}

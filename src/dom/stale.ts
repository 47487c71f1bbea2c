// A write that goes straight to the server leaves the open page showing what was true before.

let staleAt: string | undefined;

const address = () => location.pathname + location.search;

/** For a tool that has changed the site's data without the page's own scripts. */
export function markPageStale(): void {
  staleAt = address();
}

export const isPageStale = (): boolean => staleAt === address();

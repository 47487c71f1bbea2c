/** A result that has not left the page when a full load begins is often lost. */
const HEAD_START_MS = 100;

/** Loads another page once the running tool has had time to answer. */
export function loadSoon(url: URL): void {
  setTimeout(() => location.assign(url), HEAD_START_MS);
}

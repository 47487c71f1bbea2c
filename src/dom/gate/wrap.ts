/** Replaces a method, for good or until `signal` aborts. A page that has wrapped ours meanwhile keeps its wrapper. */
export function wrap<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  replacement: (original: Owner[Key]) => Owner[Key],
  signal?: AbortSignal,
): void {
  const original = owner[key];
  // Privacy settings and extensions take some away.
  if (!original) return;
  const active = replacement(original);
  const wrapper = function (this: unknown, ...args: unknown[]) {
    return Reflect.apply((signal?.aborted ? original : active) as () => unknown, this, args);
  } as Owner[Key];
  owner[key] = wrapper;
  signal?.addEventListener("abort", () => {
    if (owner[key] === wrapper) owner[key] = original;
  });
}

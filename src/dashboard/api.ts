import { isFailure } from "../core/errors.ts";

// Not a cookie: those ignore ports, so the site on the same host would be sent it.
const TOKEN_KEY = "toolfront-token";

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const hasToken = (): boolean => !!sessionStorage.getItem(TOKEN_KEY);

/** Takes the token alone, or the whole link. */
export function setToken(text: string): void {
  const [, inLink] = text.split("#token=");
  const token = inLink ? new URLSearchParams(`token=${inLink}`).get("token") : text;
  // A header cannot hold other characters, and no token has them.
  sessionStorage.setItem(TOKEN_KEY, (token ?? "").replace(/[^!-~]/g, ""));
}

/** Moves the token out of the address bar. */
export function takeTokenFromLink(): boolean {
  if (!location.hash.startsWith("#token=")) return false;
  setToken(location.hash);
  history.replaceState(null, "", location.pathname);
  return true;
}

async function send(path: string, body?: object): Promise<Response> {
  const response = await fetch(`api/${path}`, {
    headers: { authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  }).catch(() => {
    throw new ApiError(0, "Toolfront does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const refusal: unknown = await response.json().catch(() => undefined);
  throw new ApiError(response.status, isFailure(refusal) ? refusal.error.message : `Status ${response.status}.`);
}

/** A GET, or with a body a POST. */
export async function api<Answer>(path: string, body?: object): Promise<Answer> {
  return (await send(path, body)).json();
}

/** A plain link could not carry the token. */
export async function download(name: string, query: Record<string, string>): Promise<void> {
  const href = URL.createObjectURL(await (await send(`${name}?${new URLSearchParams(query)}`)).blob());
  Object.assign(document.createElement("a"), { href, download: `toolfront-${name}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

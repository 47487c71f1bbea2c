import { decodePath } from "../../core/paths.ts";
import type { ClientSettings } from "./settings.ts";

/** Read anew for each request, because sites change the token at sign-in. */
export function csrfHeader({ csrf }: ClientSettings): Record<string, string> {
  const token = csrf && tokenOf(csrf);
  return token ? { [csrf.header]: token } : {};
}

function tokenOf({ cookie, selector }: NonNullable<ClientSettings["csrf"]>): string | null | undefined {
  if (selector) {
    const holder = document.querySelector(selector);
    return holder instanceof HTMLInputElement ? holder.value : holder?.getAttribute("content");
  }
  if (!cookie) return "1";
  const pair = document.cookie.split("; ").find((entry) => entry.startsWith(`${cookie}=`));
  return pair && decodePath(pair.slice(cookie.length + 1));
}

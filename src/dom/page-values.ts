// Values that a request takes from the page, such as a CSRF token. Read them anew each time: sign-in changes them.
import { decodePath } from "../core/paths.ts";

export function cookieNamed(name: string): string | undefined {
  const pair = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${name}=`));
  return pair && decodePath(pair.slice(name.length + 1));
}

/** The value of an `<input>`, or the content of a `<meta>`. */
export function valueIn(selector: string): string | null | undefined {
  const element = document.querySelector(selector);
  return element instanceof HTMLInputElement ? element.value : element?.getAttribute("content");
}

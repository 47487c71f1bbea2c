// The ways to hand an address to a site's own router.
import { click } from "../press.ts";

/** Attributes with which a link does something else than open its address. */
const DOES_MORE =
  /^(on(click|mouse|pointer)|download$)|(^|-)(method|confirm|remote|toggle|action|post|put|patch|delete)$|:click/;

/** Routers such as React Router listen on their own links only. */
export function findLink(url: URL): HTMLAnchorElement | undefined {
  const links = [...document.querySelectorAll("a")].filter(
    (link) =>
      link.href === url.href &&
      link.getAttribute("href") !== "#" &&
      link.role !== "button" &&
      ["", "_self"].includes(link.target) &&
      !link.getAttributeNames().some((name) => DOES_MORE.test(name)),
  );
  return links.find((link) => link.closest("nav")) ?? links[0];
}

/** Whether a router took the click. If none did, the browser is kept from following it, for now. */
export function offerClick(link: HTMLAnchorElement): boolean {
  let taken = true;
  const afterRouters = (event: Event) => {
    taken = event.defaultPrevented;
    event.preventDefault();
  };
  addEventListener("click", afterRouters);
  click(link);
  removeEventListener("click", afterRouters);
  return taken;
}

/** Routers such as Astro's, Turbo and SvelteKit's listen for any link in the document. */
export function offerNewLink(url: URL): boolean {
  const link = Object.assign(document.createElement("a"), { href: url.href, target: "_self", hidden: true });
  document.body.append(link);
  const taken = offerClick(link);
  link.remove();
  return taken;
}

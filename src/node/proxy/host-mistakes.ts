// The two ways in which a site's idea of its own address and the Host header can disagree.

export const WANTS_PUBLIC_HOST =
  "The site redirects to its public address in a loop, because it is sent its own Host header. " +
  'Keep the visitor\'s Host: use --origin-host keep, or "proxy": {"host": "keep"} in the config.';

export const WANTS_OWN_HOST =
  "The site redirects to the origin's own address, which would loop, because that is the address it is set up with. " +
  "Set the site's own address (its base URL or home URL setting) to the public one. " +
  'To try it first, use --origin-host rewrite, or "proxy": {"host": "rewrite"} in the config.';

export function linksBypassProxy(origin: string, publicOrigin: string): string {
  return (
    `The site's pages link to ${origin}, so visitors who follow those links bypass the proxy and lose the tools. ` +
    `Set the site's own address (its base URL or home URL setting) to ${publicOrigin}, and keep the Host header (--origin-host keep).`
  );
}

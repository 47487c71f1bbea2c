/** Asks a site that lives under another name, and leads its redirects back to the visitor's. */
export async function fetchFromOrigin(request: Request, origin: string): Promise<Response> {
  const url = new URL(request.url);
  const forwarded = new Request(origin + url.pathname + url.search, request);
  forwarded.headers.delete("host");
  forwarded.headers.set("x-forwarded-host", url.host);
  forwarded.headers.set("x-forwarded-proto", url.protocol.slice(0, -1));
  // The origin compares these with Host to refuse forged requests.
  for (const name of ["origin", "referer"]) moveAddress(forwarded.headers, name, url.origin, origin);

  const response = await fetch(forwarded, { redirect: "manual" });
  if (!response.headers.has("location")) return response;
  const redirect = new Response(response.body, response);
  moveAddress(redirect.headers, "location", origin, url.origin);
  return redirect;
}

function moveAddress(headers: Headers, name: string, from: string, to: string): void {
  const value = headers.get(name) ?? "";
  if (value.startsWith(from) && /^([/?#]|$)/.test(value.slice(from.length)))
    headers.set(name, to + value.slice(from.length));
}

export function isWebSocketUpgrade(request: Request): boolean {
  return request.headers.get("upgrade")?.toLowerCase() === "websocket";
}

/** A redirect is the visitor's to follow, even where `next` is a call of fetch(). */
export function withoutFollowing(request: Request): Request {
  return request.redirect === "manual" ? request : new Request(request, { redirect: "manual" });
}

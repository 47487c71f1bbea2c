// The last middleware. It notes the path that the site's own let through, which a rewrite may have changed.
import type { MiddlewareHandler } from "astro";

export const PASSED = Symbol.for("toolfront.passed");

export const onRequest: MiddlewareHandler = ({ locals, url }, next) => {
  Reflect.set(locals, PASSED, url.pathname);
  return next();
};

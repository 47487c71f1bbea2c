// The last middleware. A request that comes this far was let through by the site's own.
import type { MiddlewareHandler } from "astro";

export const PASSED = Symbol.for("toolfront.passed");

export const onRequest: MiddlewareHandler = ({ locals }, next) => {
  Reflect.set(locals, PASSED, true);
  return next();
};

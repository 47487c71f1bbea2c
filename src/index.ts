export type { ConfigInput as ToolfrontConfig } from "./config/schema.ts";
export { type ToolfrontHandler, toolfront } from "./node/embed/fetch-handler.ts";
export type { ToolfrontOptions } from "./node/embed/options.ts";

// What `toolfront/pack` is in a plugin's code for browsers. Zod stays out: reading it costs the bundler seconds.
export { ToolError } from "../../core/errors.ts";
export { inputOf } from "../../core/json.ts";
export { parseJson } from "../../core/snapshot.ts";

import { inputOf, type JsonObject, type JsonSchema } from "../../core/json.ts";

/** Unless the owner says otherwise, an agent cannot add arguments of its own to a request. */
export const closedSchema = (declared?: JsonObject): JsonSchema => ({ ...inputOf(), ...declared });

import { z } from "zod";

export const mcp = z.strictObject({}).prefault({}).describe("The MCP endpoint.");

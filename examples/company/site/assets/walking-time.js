// The estimate_walking_time tool of toolfront.config.json.
export const inputSchema = /** @type {const} */ ({
  type: "object",
  properties: {
    kilometres: { type: "number", minimum: 0, maximum: 100, description: "Length of the walk" },
    climb: { type: "number", minimum: 0, maximum: 9000, default: 0, description: "In metres" },
  },
  required: ["kilometres"],
});

/** @type {import("toolfront/tool").ToolHandler<typeof inputSchema>} */
export default ({ kilometres, climb }) => ({ minutesWithoutStops: Math.round((kilometres / 5 + climb / 600) * 60) });

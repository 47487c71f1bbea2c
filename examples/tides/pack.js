import { definePack, inputOf, z } from "toolfront/pack";
import { handlers } from "./handlers.js";

const getTides = {
  name: "get_tides",
  description: "The times of high water at one of this coast's harbours.",
  inputSchema: inputOf({ harbour: { type: "string", description: "The harbour's name" } }, ["harbour"]),
  lookup: "harbour",
  effect: "read",
  runs: "anywhere",
};

const showTides = {
  name: "show_tide_table",
  description: "Scrolls this page's tide table into view.",
  inputSchema: inputOf(),
  effect: "page",
  runs: "page",
};

export default definePack({
  id: "tides",
  summary: "Tide times.",
  options: z.strictObject({
    highWater: z.record(z.string(), z.array(z.string())).default({ Northquay: ["05:12", "17:40"] }),
  }),
  plan: ({ highWater }) => ({ tools: [getTides, showTides], settings: { highWater } }),
  handlers,
});

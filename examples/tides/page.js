import { ToolError } from "toolfront/pack";

export const handlers = {
  show_tide_table() {
    const table = document.querySelector("#tides");
    if (!table) throw new ToolError("not_found", "This page has no tide table. Use {tool:get_tides}.");
    table.scrollIntoView();
    return { shown: true };
  },
};

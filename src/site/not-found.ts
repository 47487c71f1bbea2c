import { ToolError } from "../core/errors.ts";

export function pageNotFound(problem: string): ToolError {
  return new ToolError(
    "not_found",
    `${problem} Find one with {tool:search_site}. See all with {tool:list_site_pages}.`,
  );
}

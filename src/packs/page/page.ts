import type { PageModule } from "../../core/page-pack.ts";
import { apartFromCall } from "../apart-from-call.ts";
import { playMedia } from "./media.ts";
import { navigate } from "./navigate.ts";
import type { PageSettings } from "./options.ts";
import { restoreTheme, setTheme } from "./theme.ts";

type Module = Required<PageModule<PageSettings>>;

export const handlers: Module["handlers"] = {
  navigate_to_page: (input: { path: string }, context) => apartFromCall(() => navigate(input, context)),
  set_site_theme: (input: { theme: string }, context) => apartFromCall(() => setTheme(input, context)),
  play_media: playMedia,
};

/** Finds no tools: this is the hook that runs as pages load and change. */
export const discover: Module["discover"] = ({ settings }) => {
  restoreTheme(settings.theme);
  return [];
};

import { z } from "zod";
import { selector, sitePath } from "../../core/config-fields.ts";

const MAX_LISTED_MEDIA = 200;

const classNames = z.string().trim().max(200);
const byTheme = (value: z.ZodString) =>
  z.record(z.string().min(1).max(40), value).refine((map) => Object.keys(map).length > 1, "Name at least two themes");

const theme = z
  .strictObject({
    toggle: selector.optional().describe("The site's own switch. It is clicked until the theme is right."),
    class: z
      .union([classNames.min(1), byTheme(classNames)])
      .optional()
      .describe('The class of the dark theme, or a class for each theme, as in `{"light": "", "dark": "night"}`.'),
    attribute: z
      .string()
      .regex(/^[a-z][\w-]*$/i, 'Give an attribute name, such as "data-theme"')
      .optional()
      .describe("The attribute that holds the theme."),
    element: selector.optional().describe("What carries the class or attribute. Default: `html`."),
    storageKey: z.string().min(1).max(200).optional().describe("The localStorage key from which the site reads it."),
    values: byTheme(z.string().max(200))
      .optional()
      .describe("The themes on offer, each with its value for the attribute and storage. Default: `light` and `dark`."),
    storedValues: byTheme(z.string().max(200))
      .optional()
      .describe('What to store for each theme, where that differs, as in `{"light": "no", "dark": "yes"}`.'),
  })
  .refine(
    (way) => way.toggle ?? way.class ?? way.attribute ?? way.storageKey,
    "Name a toggle, class, attribute or storageKey",
  );

export const options = z.strictObject({
  theme: theme.optional().describe("How the site switches its theme, where Toolfront does not find out by itself."),
  media: z
    .record(z.string().trim().min(1).max(80), sitePath)
    .refine((files) => Object.keys(files).length <= MAX_LISTED_MEDIA, `List at most ${MAX_LISTED_MEDIA} files`)
    .optional()
    .describe("Sound files by name, for a page that plays them from script and has no `<audio>` element."),
});

export type PageOptions = z.infer<typeof options>;
export type ThemeOptions = z.infer<typeof theme>;

export interface PageSettings {
  theme?: ThemeOptions;
  listsMedia?: true;
}

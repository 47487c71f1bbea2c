import { z } from "zod";
import { selector, sitePath } from "../../core/config-fields.ts";

const MAX_LISTED_MEDIA = 200;

const classNames = z.string().trim().max(200);
const byTheme = (value: z.ZodString) =>
  z.record(z.string().min(1).max(40), value).refine((map) => Object.keys(map).length > 1, "Name at least two themes");

const theme = z
  .strictObject({
    toggle: selector
      .optional()
      .describe("A selector for the site's own theme switch. Toolfront clicks it until the theme is right."),
    class: z
      .union([classNames.min(1), byTheme(classNames)])
      .optional()
      .describe('The class of the dark theme, or a class for each theme, as in `{"light": "", "dark": "night"}`.'),
    attribute: z
      .string()
      .regex(/^[a-z][\w-]*$/i, 'Give an attribute name, such as "data-theme"')
      .optional()
      .describe("The attribute that holds the theme."),
    element: selector
      .optional()
      .describe("A selector for the element that has the class or attribute. The default is `html`."),
    storageKey: z
      .string()
      .min(1)
      .max(200)
      .optional()
      .describe("The localStorage key in which the site keeps the theme."),
    values: byTheme(z.string().max(200))
      .optional()
      .describe(
        "The names of the themes, each with the value for the attribute and for localStorage. The default themes are `light` and `dark`.",
      ),
    storedValues: byTheme(z.string().max(200))
      .optional()
      .describe(
        'The localStorage value for each theme, if it differs from `values`, as in `{"light": "no", "dark": "yes"}`.',
      ),
  })
  .refine(
    (way) => way.toggle ?? way.class ?? way.attribute ?? way.storageKey,
    "Name a toggle, class, attribute or storageKey",
  );

export const options = z.strictObject({
  theme: theme
    .optional()
    .describe("How the site switches its theme. Set it if Toolfront does not find that out by itself."),
  media: z
    .record(z.string().trim().min(1).max(80), sitePath)
    .refine((files) => Object.keys(files).length <= MAX_LISTED_MEDIA, `List at most ${MAX_LISTED_MEDIA} files`)
    .optional()
    .describe(
      "The names and paths of sound files that agents may play. Use it for sounds that have no `<audio>` element.",
    ),
});

export type PageOptions = z.infer<typeof options>;
export type ThemeOptions = z.infer<typeof theme>;

export interface PageSettings {
  theme?: ThemeOptions;
  listsMedia?: true;
}

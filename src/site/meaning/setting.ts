import { z } from "zod";
import { shortHash } from "../../core/hash.ts";

export const DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual";

const prefix = (what: string, example: string) =>
  z
    .string()
    .max(500)
    .optional()
    .describe(`The text that the model expects before ${what}, such as E5's \`"${example}: "\`.`);

export const meaningSetting = z
  .union([
    z.boolean(),
    z
      .strictObject({
        model: z
          .string()
          .min(1)
          .describe(
            "A model's name on Hugging Face, or a folder such as `./model`. With `url`, it is the name that the endpoint expects.",
          ),
        url: z
          .url({ protocol: /^https?$/, error: "Give an address such as https://api.example.com/v1/embeddings" })
          .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "Leave the password out, and name a variable in apiKeyEnv")
          .optional()
          .describe(
            "An OpenAI-compatible embeddings endpoint to use in place of a local model. It receives every query.",
          ),
        apiKeyEnv: z
          .string()
          .regex(/^[A-Za-z_]\w{0,63}$/, "Give the name of an environment variable, not the key")
          .optional()
          .describe("The environment variable, or the Worker's secret, that holds the endpoint's key."),
        queryPrefix: prefix("a question", "query"),
        textPrefix: prefix("the site's text", "passage"),
      })
      .refine(({ url, apiKeyEnv }) => url || !apiKeyEnv, "apiKeyEnv needs a url"),
  ])
  .optional()
  .describe(
    "Switches on [search by meaning](search.md#search-by-meaning) for pages, the FAQ and products. `true` runs the default model on this machine.",
  );

export type MeaningSetting = Exclude<z.infer<typeof meaningSetting>, boolean | undefined>;

/** Names the vectors of one setting. */
export const idOfSetting = ({ model, url, textPrefix, queryPrefix }: MeaningSetting): string =>
  shortHash(JSON.stringify([model, url, textPrefix, queryPrefix]));

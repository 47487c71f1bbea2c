import { fold } from "../../text/search/fold.ts";

/** Verbs that take any object. "Can I bring my baby?" and "Can I bring my dog?" are not about bringing. */
const LIGHT_WORDS = new Set(
  fold(
    `bring take carry come go allow allowed offer provide accept sell buy give
    mitbringen mitnehmen bringen kommen erlaubt bieten anbieten kaufen portare venire offrite vendete comprare
    amener apporter emmener venir proposez vendez acheter llevar traer ofrecen venden comprar levar trazer
    meenemen meebrengen взять привести купить 带 帶 携带 攜帶 提供`,
  ).split(/\s+/),
);

export const isLightWord = (term: string): boolean => LIGHT_WORDS.has(term);

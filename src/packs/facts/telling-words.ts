import { fold } from "../../text/search/fold.ts";

/** Two Han characters, a run of katakana, or the first two syllables of a Korean word, whose rest is its ending. */
const WORD = /(?=(\p{sc=Han}{2}))|([\p{sc=Katakana}ー]{2,})|^(\p{sc=Hangul}{2})/gu;
/** These fit any subject. */
const COMMON = new Set(
  fold(
    `需要 支持 提供 使用 时间 時間 方法 方式 问题 問題 服务 服務 进行 進行 知道 应该 應該 已经 已經 现在 現在 今天 一般 一样 其他 所有 没有 沒有 不能 不是 
    不要 如果 或者 因为 但是 以及 以内 以上 之后 之前 必须 可能 必要 場合 利用 対応 今日 가능 방법 어떤 얼마 하는 하고 해야 하면 있나 있습 있어 없나 되나 
    합니 싶어 싶은 주세 알려 사용 이용 시간 경우 필요 오늘`,
  ).split(/\s+/),
);

/**
 * Chinese, Japanese and Korean words that say what a text is about. Without spaces, the other characters of a
 * question all look like unknown words, and outweigh the one that it shares with its answer.
 */
export function tellingWordsIn(tokens: string[]): string[] {
  const words = tokens.flatMap((token) =>
    [...token.normalize("NFKC").matchAll(WORD)].map((found) => found.slice(1).join("")),
  );
  return words.filter((word) => !COMMON.has(fold(word)));
}

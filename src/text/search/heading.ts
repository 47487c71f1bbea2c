/** A function's parameters, or an aside: part of a heading, but not of the name it gives. */
const PARENTHESES = /\(.*(?:\)(?: *(?:→|->).*)?|…$)/;

export const nameIn = (heading: string) => heading.replace(PARENTHESES, " ");
export const asideIn = (heading: string) => PARENTHESES.exec(heading)?.[0] ?? "";

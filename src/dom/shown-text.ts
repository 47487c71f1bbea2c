// Inside the bridge's budget.

export const mainPart = (): HTMLElement => document.querySelector("main,[role=main]") ?? document.body;

export const shownText = (): string => mainPart().textContent;

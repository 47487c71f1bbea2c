// Credentials that their issuers made recognisable. Publishable keys, such as Stripe's pk_, are left out.
const CREDENTIAL = new RegExp(
  [
    /\b[sr]k_(live|test)_\w{10,}/,
    /\bsk-(?=[\w-]{0,200}\d)[\w-]{20,}/,
    /\b(AKIA|ASIA)[A-Z\d]{16}\b/,
    /\b(gh[pousr]_|github_pat_|glpat-|xox[abprs]-)[\w-]{20,}/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
    /\bBearer (?=[\w.~+/-]{0,200}\d)[\w.~+/-]{20,}/,
    /(?<=:\/\/[^\s:/@"]{1,64}:)[^\s/@"\\]{4,200}(?=@)/,
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^"-]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export const REDACTED = "[redacted]";

/** Reports get shared, so they do not repeat a credential. */
export const redact = (text: string): string => text.replace(CREDENTIAL, REDACTED);

export const holdsCredential = (text: string): boolean => redact(text) !== text;

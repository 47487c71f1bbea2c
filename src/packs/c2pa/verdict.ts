export interface Verdict {
  /** The official reader found the file intact. It says nothing of who signed it. */
  signatureVerified: boolean;
  /** The file is intact, and its certificate chains to one of the owner's anchors. */
  signerTrusted: boolean;
  validationState?: string;
  failureCodes?: string[];
  ingredientFailureCodes?: string[];
  /** Why there is no `validationState`. */
  notVerified?: { code: string; message: string };
}

export function notVerified(code: string, message: string): Verdict {
  return { signatureVerified: false, signerTrusted: false, notVerified: { code, message } };
}

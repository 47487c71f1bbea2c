export interface C2paSettings {
  withCookies?: string[];
}

/** The `data` of `inspect_image_c2pa`, as PEM text. Absent where the owner leaves the verifier out. */
export interface Anchors {
  signers: string;
  timeStamps: string;
}

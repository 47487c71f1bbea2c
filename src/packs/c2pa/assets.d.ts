// The build turns these imports into file names, relative to the bundle.
declare module "*.wasm" {
  const file: string;
  export default file;
}

declare module "@contentauth/c2pa-web/c2pa_worker" {
  const file: string;
  export default file;
}

/** Our files are siblings, so any bundle's own address finds the others, whatever the page's `<base>`. */
export const ownUrl = (file: string): string => new URL(file, import.meta.url).href;

/** Newest first. */
export const posts = Object.values(import.meta.glob("./pages/articoli/*.md", { eager: true }))
  .map(({ url, frontmatter }) => ({ ...frontmatter, url, year: frontmatter.date.slice(0, 4) }))
  .sort((a, b) => b.date.localeCompare(a.date));

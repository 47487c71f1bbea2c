export const prerender = false;

/** The middleware answers before this, wherever Toolfront has something. */
export const ALL = (): Response => new Response(null, { status: 404 });

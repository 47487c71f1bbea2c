/** A window with its own constructors: a frame's elements are no instances of the page's classes. */
export type View = Window & typeof globalThis;

function isSameOrigin(frame: Window): boolean {
  try {
    return !!frame.document;
  } catch {
    return false;
  }
}

/** `view` and the same-origin frames under it. */
export function viewsUnder(view: View = window): View[] {
  // Indexed, since a page's script may have replaced `frames` and `length`.
  const views = [view];
  for (let i = 0, frame = view[0]; frame; frame = view[++i]) {
    if (isSameOrigin(frame)) views.push(...viewsUnder(frame as View));
  }
  return views;
}

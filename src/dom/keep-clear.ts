// Moves each notice to the place where it covers least of what the visitor needs.

const CONTROLS = "a[href],button,input,select,textarea,summary,[contenteditable],[role=button]";
/** Another notice, or a field that this one is about, counts for this many controls. */
const NEEDED_WEIGHT = 100;
/** A large field can still be used with less of it covered. */
const COVERED_SHARE = 0.25;
/** How far from the window's edge a notice may stand, so as to clear an application's bars. */
const INSETS_PX = [0, 64];
const MAX_CONTROLS = 2000;
const SETTLE_MS = 150;

const notices = new Set<HTMLElement>();

function sharedArea(a: DOMRect, b: DOMRect): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(0, width) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
}

const areasOf = (elements: Element[]) => elements.map((element) => element.getBoundingClientRect());

/** While a prompt is open they cannot be used, and might hide what it points at. */
export function hideNotices(isHidden: boolean): void {
  for (const box of notices) box.style.visibility = isHidden ? "hidden" : "";
}

/** `sides` are class names, the best first. The choice is made anew when scrolling rests, until `signal` aborts. */
export function keepClear(box: HTMLElement, sides: string[], signal: AbortSignal, needed = (): Element[] => []): void {
  const own = box.className;
  const places = INSETS_PX.flatMap((inset) => sides.map((side) => ({ side, inset })));
  let current = places.slice(0, 1);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function moveTo({ side, inset }: (typeof places)[number]): void {
    box.className = `${own} ${side}`;
    box.style.marginBlock = `${inset}px`;
  }

  function place(): void {
    // It would slip from under the pointer.
    if (box.matches(":hover,:focus-within")) return;
    const controls = areasOf([...document.querySelectorAll(CONTROLS)].slice(0, MAX_CONTROLS));
    const wanted = areasOf([...needed(), ...[...notices].filter((other) => other !== box)]);
    // It stays where it is, unless another place is better.
    const costed = [...current, ...places].map((candidate) => {
      moveTo(candidate);
      const area = box.getBoundingClientRect();
      const hidden = controls.filter((at) => sharedArea(area, at) > COVERED_SHARE * at.width * at.height);
      return { candidate, cost: hidden.length + NEEDED_WEIGHT * wanted.filter((at) => sharedArea(area, at)).length };
    });
    current = costed
      .sort((a, b) => a.cost - b.cost)
      .slice(0, 1)
      .map(({ candidate }) => candidate);
    for (const best of current) moveTo(best);
  }

  function placeSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(place, SETTLE_MS);
  }

  for (const type of ["scroll", "resize", "focusin", "load"])
    addEventListener(type, placeSoon, { capture: true, signal });
  notices.add(box);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    notices.delete(box);
  });
  place();
}

/** Light text means a dark theme. A canvas reads every colour notation that CSS has. */
export function themeByLooks(): "light" | "dark" {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const hasLightText = (element: Element) => {
    if (!canvas) return false;
    canvas.fillStyle = getComputedStyle(element).color;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
  };
  const sample = [...document.querySelectorAll("body,main,h1,h2,p")].slice(0, 40);
  return sample.filter(hasLightText).length > sample.length / 2 ? "dark" : "light";
}

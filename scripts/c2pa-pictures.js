// The sample pictures, as SVG. Equal arguments give an equal picture.
const WIDTH = 960;
const HEIGHT = 640;

/** A line of hills across the picture, from a few sine waves. */
function ridge(level, height, seed) {
  const points = [];
  for (let x = 0; x <= WIDTH; x += 4) {
    const waves = [1, 2.3, 5.1, 11.7].map((pitch) => Math.sin((x / 150) * pitch + seed * pitch) / pitch ** 1.2);
    points.push(`${x},${(level + height * waves.reduce((sum, wave) => sum + wave)).toFixed(1)}`);
  }
  return `M0,${HEIGHT} L${points.join(" ")} L${WIDTH},${HEIGHT}Z`;
}

function gradient(id, colours) {
  const stops = colours.map((colour, i) => `<stop offset="${i / (colours.length - 1)}" stop-color="${colour}"/>`);
  return `<linearGradient id="${id}" x2="0" y2="1">${stops.join("")}</linearGradient>`;
}

function landscape({ sky, hills, seed, above }) {
  const layers = hills.map(
    (colour, i) => `<path fill="${colour}" d="${ridge(350 + i * 58, 40 - i * 4, seed + i * 2.1)}"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${gradient("sky", sky)}
    <filter id="glow" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="26"/></filter>
    <rect width="${WIDTH}" height="440" fill="url(#sky)"/>${above}${layers.join("")}</svg>`;
}

const sun = (y, colour) =>
  `<g fill="${colour}"><circle cx="640" cy="${y}" r="96" filter="url(#glow)"/><circle cx="640" cy="${y}" r="54"/></g>`;

const stars = Array.from({ length: 120 }, (_, i) => {
  const [x, y] = [(i * i * 37.7) % WIDTH, (i * i * 13.3 + i * 71) % 340];
  return `<circle cx="${x}" cy="${y}" r="${0.5 + (i % 3) * 0.4}" fill="#fff" opacity=".8"/>`;
}).join("");

const lights = `<g fill="none" filter="url(#glow)">
  <path d="M-40,250 C200,40 420,330 640,150 S900,120 1000,40" stroke="#4dffb8" stroke-width="58"/>
  <path d="M-40,170 C220,-10 430,240 660,70 S900,50 1000,-20" stroke="#a86bff" stroke-width="34"/></g>`;

export const morning = landscape({
  sky: ["#6fb1dc", "#bfe0ee", "#fdf1d6"],
  hills: ["#a5c6cf", "#7aacb0", "#4f9088", "#2f7062", "#1a4d43"],
  seed: 1,
  above: sun(190, "#fffbe8"),
});

export const dusk = landscape({
  sky: ["#35306b", "#c8608a", "#ffc27a"],
  hills: ["#c9708a", "#98527f", "#693d6f", "#412b57", "#221a38"],
  seed: 1,
  above: sun(280, "#ffe9b5"),
});

export const aurora = landscape({
  sky: ["#060b24", "#0d2447", "#1b5a66"],
  hills: ["#22566b", "#1a4259", "#123047", "#0c2034", "#06121f"],
  seed: 4.4,
  above: stars + lights,
});

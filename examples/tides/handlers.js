export const handlers = {
  get_tides({ harbour }, { settings }) {
    const tides = Object.entries(settings.highWater)
      .filter(([name]) => name.toLowerCase() === harbour.toLowerCase())
      .map(([name, times]) => ({ harbour: name, times }));
    return { count: tides.length, tides };
  },
};

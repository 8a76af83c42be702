// Where places lie in the picture. The library says so as data, so nothing here knows the shape of a board.

/** The cosine of the angle between two vectors. */
export const alignment = ([x, y], [u, v]) => (x * u + y * v) / (Math.hypot(x, y) * Math.hypot(u, v));

/** The item that scores least, with its score. */
export function least(items, scoreOf) {
  let best = { item: null, score: Infinity };
  for (const item of items) {
    const score = scoreOf(item);
    if (score < best.score) best = { item, score };
  }
  return best;
}

/** Points and directions are `[x, y]` in the picture's pixels. Distances are in cells. */
export class Geometry {
  constructor(data) {
    Object.assign(this, data);
  }

  /** Where a place is drawn: more than once if it lies on the seam of a board that wraps. */
  points(place) {
    return this.places[place].at;
  }

  centre(place) {
    return this.points(place)[0];
  }

  /** The corners of a cell around its centre, or nothing for any other place. */
  polygon(place) {
    return this.polygons[this.places[place].polygon];
  }

  /** The shortest way from one place to another, which may cross a seam. */
  heading(from, to) {
    return this.centre(to).map((value, axis) => {
      const [gap, period] = [value - this.centre(from)[axis], this.period?.[axis]];
      return period && Math.abs(gap) > period / 2 ? gap - Math.sign(gap) * period : gap;
    });
  }

  distance(from, to) {
    return Math.hypot(...this.heading(from, to)) / this.cell;
  }

  /** The one of these places that is nearest to a point, and how far it is. */
  nearest(places, [x, y]) {
    const gap = (place) => Math.min(...this.points(place).map(([u, v]) => Math.hypot(u - x, v - y)));
    const { item, score } = least(places, gap);
    return { place: item, distance: score / this.cell };
  }

  /** Where an arrow key leads: to the nearest of these places ahead, straight on if there is one. */
  ahead(places, from, [dx, dy]) {
    const [x, y] = this.centre(from);
    const cost = (place) => {
      const [u, v] = this.centre(place);
      const forward = (u - x) * dx + (v - y) * dy;
      return forward > 0.5 ? forward + 1.5 * Math.abs((u - x) * dy - (v - y) * dx) : Infinity;
    };
    return least(places, cost).item ?? from;
  }

  /** The one of these places that lies a single step away in about this direction, or null. */
  step(places, from, direction) {
    const cost = (place) => {
      const aligned = alignment(this.heading(from, place), direction);
      return aligned > 0.8 && this.distance(from, place) < 1.5 ? -aligned : Infinity;
    };
    return least(places, cost).item;
  }
}

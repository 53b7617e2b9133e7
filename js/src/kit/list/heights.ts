/** Where each row of a long list lies, given an estimate and the heights measured so far. */
export class Heights {
  // A Fenwick tree of differences from the estimate, so no operation visits every row.
  private readonly errors: Float64Array;

  constructor(readonly count: number, private readonly estimate: number) {
    this.errors = new Float64Array(count + 1);
  }

  /** The distance from the top of the list to the top of row `index`. */
  top(index: number): number {
    let top = index * this.estimate;
    for (let node = index; node > 0; node -= node & -node) top += this.errors[node];
    return top;
  }

  /** Record a row's height, and return by how much it grew. */
  set(index: number, height: number): number {
    const growth = height - (this.top(index + 1) - this.top(index));
    if (Math.abs(growth) < 0.1) return 0;
    for (let node = index + 1; node <= this.count; node += node & -node) {
      this.errors[node] += growth;
    }
    return growth;
  }

  /** The row at distance `y` from the top, or the nearest one. */
  at(y: number): number {
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.top(middle) <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** Tells whether a list of values differs from the last, without making garbage. */
export class Stamp {
  // Apart, since an array of mixed values would box each number.
  private readonly numbers: number[] = [];
  private readonly objects: unknown[] = [];
  private numberCount = 0;
  private objectCount = 0;
  private differs = true;

  number(value: number): this {
    if (!Object.is(this.numbers[this.numberCount], value)) {
      this.numbers[this.numberCount] = value;
      this.differs = true;
    }
    this.numberCount++;
    return this;
  }

  each(values: ArrayLike<number>): this {
    for (let i = 0; i < values.length; i++) this.number(values[i]);
    return this;
  }

  object(value: unknown): this {
    if (this.objects[this.objectCount] !== value || this.objectCount >= this.objects.length) {
      this.objects[this.objectCount] = value;
      this.differs = true;
    }
    this.objectCount++;
    return this;
  }

  /** Ends the list. The first always differs. */
  changed(): boolean {
    const changed =
      this.differs ||
      this.numbers.length !== this.numberCount ||
      this.objects.length !== this.objectCount;
    if (changed) {
      this.numbers.length = this.numberCount;
      this.objects.length = this.objectCount;
    }
    this.numberCount = this.objectCount = 0;
    this.differs = false;
    return changed;
  }
}

/** One number for all that moves in a scene: cheap enough to take when nothing is traced. */
export class Checksum {
  private readonly sum = new Float64Array(1);
  private count = 0;

  reset(): void {
    this.sum[0] = this.count = 0;
  }

  number(value: number): void {
    // Unequal weights, so that two changes do not cancel.
    if (Number.isFinite(value)) this.sum[0] += value * (1 + ((++this.count * 0.6180339887) % 1));
  }

  each(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.number(values[i]);
  }

  get value(): number {
    return this.sum[0];
  }
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- stands for any method
type Method = (...parameters: any[]) => unknown;

/** Changes made to an engine's objects, and how to take them back. */
export class Hooks {
  private readonly undoers: (() => void)[] = [];

  /** Replaces a method with what `wrap` makes of it. Others may wrap it before and after. */
  wrap<Key extends string, Target extends Record<Key, Method>>(
    target: Target,
    key: Key,
    wrap: (inner: Target[Key]) => Target[Key],
  ): void {
    const inner = target[key];
    const own = Object.hasOwn(target, key);
    let current: Method = wrap(inner);
    const outer = function (this: unknown) {
      // eslint-disable-next-line prefer-rest-params -- a rest array would be garbage in every draw
      return Reflect.apply(current, this, arguments) as unknown;
    } as Target[Key];
    target[key] = outer;
    this.onUndo(() => {
      current = inner;
      if (target[key] !== outer) return;
      if (own) target[key] = inner;
      else delete target[key];
    });
  }

  onUndo(undo: () => void): void {
    this.undoers.push(undo);
  }

  undo(): void {
    for (const undo of this.undoers.splice(0).reverse()) undo();
  }
}

// Keys, drags and two on-screen sticks, as one wish to walk and to look.

/** CSS pixels from a stick's centre to its full reach. */
const stickRadius = 44;

interface Axes {
  x: number;
  y: number;
}

/** Follows one pointer at a time on an element, from its press until it is let go or lost. */
class Drag {
  #pointer: number | undefined;
  #last = { x: 0, y: 0 };

  constructor(
    element: HTMLElement,
    onMove: (at: Axes, last: Axes) => void,
    private readonly onEnd?: () => void,
  ) {
    const move = ({ pointerId, clientX: x, clientY: y }: PointerEvent): void => {
      if (pointerId !== this.#pointer) return;
      onMove({ x, y }, this.#last);
      this.#last = { x, y };
    };
    element.addEventListener('pointerdown', (event) => {
      if (this.#pointer !== undefined || event.button !== 0) return;
      this.#pointer = event.pointerId;
      this.#last = { x: event.clientX, y: event.clientY };
      element.setPointerCapture(event.pointerId);
      move(event);
    });
    element.addEventListener('pointermove', move);
    element.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.#pointer) this.end();
    });
  }

  end(): void {
    this.#pointer = undefined;
    this.onEnd?.();
  }
}

/** Within the unit circle, with y up. */
class Stick implements Axes {
  x = 0;
  y = 0;
  readonly drag: Drag;

  constructor(private readonly base: HTMLElement) {
    const follow = ({ x, y }: Axes): void => {
      const { left, top, width, height } = base.getBoundingClientRect();
      this.#push((x - left - width / 2) / stickRadius, (top + height / 2 - y) / stickRadius);
    };
    this.drag = new Drag(base, follow, () => this.#push(0, 0));
  }

  #push(x: number, y: number): void {
    const length = Math.max(1, Math.hypot(x, y));
    this.x = x / length;
    this.y = y / length;
    const knob = this.base.firstElementChild as HTMLElement;
    knob.style.translate = `${stickRadius * this.x}px ${-stickRadius * this.y}px`;
  }
}

export const isShortcut = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey;

export class Input {
  /** Right and forward, and right and up, each from -1 to 1. */
  readonly walk: Axes = { x: 0, y: 0 };
  readonly look: Axes = { x: 0, y: 0 };
  /** CSS pixels dragged, right and up, between the last two polls. */
  readonly dragged: Axes = { x: 0, y: 0 };

  readonly #held = new Set<string>();
  readonly #pending: Axes = { x: 0, y: 0 };
  readonly #walkStick: Stick;
  readonly #lookStick: Stick;

  constructor(canvas: HTMLElement, walk: HTMLElement, look: HTMLElement) {
    this.#walkStick = new Stick(walk);
    this.#lookStick = new Stick(look);
    const drag = new Drag(canvas, (at, last) => {
      this.#pending.x += at.x - last.x;
      this.#pending.y += last.y - at.y;
    });
    addEventListener('keydown', (event) => {
      const isForControl =
        event.code.startsWith('Arrow') && (event.target as Element).closest('form');
      if (!isForControl && !isShortcut(event)) this.#held.add(event.code);
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    // A page without focus hears of no release.
    addEventListener('blur', () => {
      this.#held.clear();
      for (const each of [drag, this.#walkStick.drag, this.#lookStick.drag]) each.end();
    });
  }

  /** Brings the three pairs up to date, and says whether any is other than zero. */
  poll(): boolean {
    const { walk, look, dragged } = this;
    walk.x = this.#axis('KeyA', 'KeyD', this.#walkStick.x);
    walk.y = this.#axis('KeyS', 'KeyW', this.#walkStick.y);
    look.x = this.#axis('ArrowLeft', 'ArrowRight', this.#lookStick.x);
    look.y = this.#axis('ArrowDown', 'ArrowUp', this.#lookStick.y);
    Object.assign(dragged, this.#pending);
    this.#pending.x = this.#pending.y = 0;
    return Math.hypot(walk.x, walk.y, look.x, look.y, dragged.x, dragged.y) > 0;
  }

  #axis(less: string, more: string, stick: number): number {
    const keys = Number(this.#held.has(more)) - Number(this.#held.has(less));
    return Math.min(Math.max(keys + stick, -1), 1);
  }
}

// The wipe's handle and the sun's dial, for a pointer, a finger or the arrow keys.
import { MathUtils, Spherical, type Vector3 } from 'three';

const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function onArrows(element: HTMLElement, step: (x: number, y: number) => void): void {
  element.addEventListener('keydown', (event) => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    step(...arrow);
  });
}

/** Reports where a drag that began on `element` is, as shares of `area`. */
export function onDrag(
  element: HTMLElement,
  area: HTMLElement,
  move: (x: number, y: number) => void,
): void {
  const follow = (event: PointerEvent): void => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = area.getBoundingClientRect();
    move((event.clientX - left) / width, (event.clientY - top) / height);
  };
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener('pointermove', follow);
}

const lowestSun = MathUtils.degToRad(86); // from the zenith

/** The sky from above: the zenith at its centre, and what lies ahead of the camera at its top. */
export class SunDial {
  private x = 0;
  private y = 0;

  /** `heading` gives the camera's azimuth. */
  constructor(
    sky: HTMLElement,
    private readonly sun: HTMLElement,
    private readonly sunward: Vector3,
    private readonly heading: () => number,
    onChange: () => void,
  ) {
    const move = (x: number, y: number): void => {
      const fromZenith = MathUtils.clamp(Math.hypot(x, y), 0.01, 1) * lowestSun;
      sunward.setFromSphericalCoords(1, fromZenith, Math.atan2(x, y) + heading());
      this.update();
      onChange();
    };
    onDrag(sky, sky, (x, y) => move(2 * x - 1, 2 * y - 1));
    onArrows(sun, (x, y) => move(this.x + 0.1 * x, this.y + 0.1 * y));
  }

  update(): void {
    const { phi, theta } = new Spherical().setFromVector3(this.sunward);
    const radius = Math.min(phi / lowestSun, 1);
    this.x = radius * Math.sin(theta - this.heading());
    this.y = radius * Math.cos(theta - this.heading());
    this.sun.style.left = `${50 + 50 * this.x}%`;
    this.sun.style.top = `${50 + 50 * this.y}%`;
  }
}

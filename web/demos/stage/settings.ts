// The settings form. The page's query presets it: ?method=atlas&filter=pcss&paused=1.
import { isShortcut } from './input.js';

export const views = [
  'picture',
  'position',
  'normal',
  'albedo',
  'specular',
  'visibility',
  'atlas',
] as const;

export interface Settings {
  method: 'rays' | 'atlas';
  filter: 'pcf' | 'hard' | 'square' | 'pcss' | 'esm' | 'wgpu';
  radius: number;
  /** How many of the spots cast. */
  casting: number;
  view: (typeof views)[number];
  paused: boolean;
}

type Controls = Record<'method' | 'filter' | 'casting' | 'view', HTMLSelectElement> &
  Record<'radius' | 'paused', HTMLInputElement>;

function chooseNext(select: HTMLSelectElement): void {
  do select.selectedIndex = (select.selectedIndex + 1) % select.length;
  while (select.selectedOptions[0].disabled);
}

/** Turns off what the method or the filter has no use for, and reads the rest. */
function read(form: HTMLFormElement, controls: Controls): Settings {
  const { method, filter, radius, casting, view, paused } = controls;
  for (const option of form.querySelectorAll<HTMLOptionElement>('[data-atlas]')) {
    option.disabled = method.value !== 'atlas';
    if (option.disabled) option.selected = false;
  }
  radius.disabled = filter.value !== 'pcf' && filter.value !== 'pcss';
  return {
    method: method.value,
    filter: filter.value,
    radius: radius.disabled ? 0 : radius.valueAsNumber,
    casting: Number(casting.value),
    view: view.value,
    paused: paused.checked,
  } as Settings;
}

/** Returns the settings, and calls `onChange` with new ones whenever the user changes any. */
export function watchSettings(
  form: HTMLFormElement,
  onChange: (settings: Settings) => void,
): Settings {
  const controls = form.elements as unknown as Controls;
  const query = new URLSearchParams(location.search);
  for (const option of form.querySelectorAll('option')) {
    if (query.get(option.closest('select')!.name) === option.value) option.selected = true;
  }
  controls.radius.value = query.get('radius') ?? '0';
  controls.paused.checked = query.has('paused');

  const changed = (): void => onChange(read(form, controls));
  const keys: Record<string, (() => void) | undefined> = {
    KeyM: () => chooseNext(controls.method),
    KeyF: () => chooseNext(controls.filter),
    KeyV: () => chooseNext(controls.view),
    KeyP: () => (controls.paused.checked = !controls.paused.checked),
  };
  form.addEventListener('input', changed);
  addEventListener('keydown', (event) => {
    if (isShortcut(event)) return;
    // A list with the focus would take any letter as a choice.
    if (event.code.startsWith('Key')) event.preventDefault();
    const action = keys[event.code];
    if (!action || event.repeat) return;
    action();
    changed();
  });
  return read(form, controls);
}

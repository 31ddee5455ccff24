// The page around the canvas. Whatever comes from a file is set as text, never as markup.

function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvas = element('canvas', HTMLCanvasElement);
export const clearButton = element('clear', HTMLButtonElement);
export const visibleOnly = element('visible', HTMLInputElement);
export const cutHeight = element('height', HTMLInputElement);
export const fileInput = element('file', HTMLInputElement);

export interface Point {
  x: number;
  y: number;
}

/** Those that are undefined are left out. */
export type Facts = Record<string, string | number | undefined>;

export interface ToolLabel {
  name: string;
  hints: { mouse: string; touch: string };
}

const make = <K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
): HTMLElementTagNameMap[K] => Object.assign(document.createElement(tag), properties);

export function listTools(tools: readonly ToolLabel[], choose: (index: number) => void): void {
  const buttons = tools.map(({ name }, index) => {
    const radio = make('input', { type: 'radio', name: 'tool', value: name });
    radio.addEventListener('change', () => {
      choose(index);
    });
    const label = make('label', {});
    label.append(radio, name, make('kbd', { textContent: String(index + 1) }));
    return label;
  });
  element('tools', HTMLElement).replaceChildren(...buttons);
}

/** An element with `data-tools` is shown only for the tools that it names. */
export function showTool(index: number, { name, hints }: ToolLabel): void {
  element('tools', HTMLElement).querySelectorAll('input')[index].checked = true;
  for (const part of document.querySelectorAll<HTMLElement>('[data-tools]')) {
    part.hidden = !part.dataset['tools']?.split(' ').includes(name);
  }
  element('mouse-hint', HTMLElement).textContent = hints.mouse;
  element('touch-hint', HTMLElement).textContent = hints.touch;
}

export function showReport(title: string, facts: Facts, { clearable = false } = {}): void {
  element('title', HTMLElement).textContent = title;
  clearButton.hidden = !clearable;
  const rows = Object.entries(facts).flatMap(([name, value]) => {
    const row = make('div', { className: name.toLowerCase() });
    row.append(make('dt', { textContent: name }), make('dd', { textContent: String(value) }));
    return value === undefined ? [] : [row];
  });
  element('facts', HTMLElement).replaceChildren(...rows);
}

/** Ours, then three.js's. `share` is of the slower one's time. */
export function showTimes(times: readonly { text: string; share: number }[] = []): void {
  ['our-time', 'stock-time'].forEach((id, i) => {
    const row = element(id, HTMLElement);
    const { text, share } = times.at(i) ?? { text: '–', share: 0 };
    row.style.setProperty('--share', String(share));
    row.querySelector('dd')?.replaceChildren(text);
  });
}

/** `shape` is an SVG path about the origin. */
export function showMarker(marker?: Point & { shape: string; text: string }): void {
  const path = element('marker', SVGPathElement);
  const label = element('label', HTMLElement);
  path.setAttribute('d', marker?.shape ?? '');
  label.hidden = !marker;
  if (!marker) return;
  path.setAttribute('transform', `translate(${marker.x} ${marker.y})`);
  label.textContent = marker.text;
  // Above the marker, clear of a finger, unless the canvas ends there.
  const { offsetWidth: width, offsetHeight: height } = label;
  const left = Math.max(Math.min(marker.x + 12, canvas.clientWidth - width - 4), 4);
  const top = marker.y > height + 18 ? marker.y - height - 14 : marker.y + 16;
  label.style.translate = `${left}px ${top}px`;
}

export function showLasso(points: readonly Point[]): void {
  const outline = points.map(({ x, y }) => `${x},${y}`).join(' ');
  element('lasso', SVGPolygonElement).setAttribute('points', outline);
}

/** Without `progress`, it shows that something of unknown length is going on. */
export function showStatus(text: string, progress?: number): void {
  element('status', HTMLElement).textContent = text;
  element('busy', HTMLElement).hidden = progress !== undefined;
  Object.assign(element('progress', HTMLProgressElement), {
    value: progress ?? 0,
    hidden: progress === undefined || progress === 1,
  });
}

export function showError(text: string): void {
  element('reason', HTMLElement).textContent = text;
  element('error', HTMLElement).hidden = text === '';
}

/** Returns whether there was one. */
export function dismissError(): boolean {
  const shown = !element('error', HTMLElement).hidden;
  showError('');
  return shown;
}

element('dismiss', HTMLButtonElement).addEventListener('click', dismissError);

/** In place of the whole stage. */
export function showFailure(textContent: string): void {
  const message = make('p', { id: 'failure', role: 'alert', textContent });
  element('stage', HTMLElement).replaceChildren(message);
}

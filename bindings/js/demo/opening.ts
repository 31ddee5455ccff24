// Puts a model on the stage. A file that cannot be used leaves the model before it in place.
import type { Object3D } from 'three';
import { readModel } from './files.js';
import { showError, showStatus, showTimes } from './page.js';
import { picker, showModel } from './stage.js';

let shown: Object3D | undefined;
/** The files that are being read. A later choice takes the place of an earlier one. */
let reading: readonly File[] | undefined;

function showProgress(): void {
  if (reading) showStatus(`Opening ${reading.map(({ name }) => name).join(', ')}…`);
  else if (picker.progress < 1) showStatus('Indexing. Picks work already.', picker.progress);
  else showStatus(`${shown?.name || 'The sample scene'} is indexed.`, 1);
}

export async function open(model: Object3D, closeness?: number): Promise<void> {
  showModel((shown = model), closeness);
  showTimes();
  const indexed = picker.ready();
  const timer = setInterval(showProgress, 50);
  showProgress();
  await indexed.finally(() => {
    clearInterval(timer);
  });
  showProgress();
}

const painted = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export async function openFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  reading = files;
  showError('');
  showProgress();
  // three.js's loaders hold the page up, so the status must be on screen first.
  await painted();
  const [result] = await Promise.allSettled([readModel(files)]);
  if (reading !== files) return;
  reading = undefined;
  if (result.status === 'fulfilled') {
    await open(result.value);
  } else {
    showError((result.reason as Error).message);
    showProgress();
  }
}
